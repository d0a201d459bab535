### The lobby and the settings.

lobby-standing = Players: { $players } of { $most }{ $spectators ->
        [0] {""}
       *[other] {" "}· watching: { $spectators }
    }
invite = Invite your friends
table-code = Table code
qr-code = The link as a QR code
invite-warns = Browsers will warn about the certificate, because this server made its own. Friends should tap “Advanced” or “Show details” and go on to the site.
invite-local = This link opens only on this computer. To invite friends, connect it to a network and start the server without the host flag.
step-need-players = { $count } more { $count ->
        [one] player
       *[other] players
    } needed
step-need-players-hint = Invite friends or add bots
step-need-for-seats = The rules give the bunker { $seats } seats, and it takes more players than that
step-need-for-traitor = The rules include a traitor, which takes five players
step-start-television = Only the shared screen plays the presenter
step-sit-down = Want to play? Take a seat
step-sit-down-hint = Otherwise you will watch
step-start-hint = Not seated: { $name }{ $others ->
        [0] {""}
       *[other] {" "}and { $others } more
    }
step-start = Everyone here? Start the game
step-wait-for-host = Waiting for { $name } to start
step-house-rules-hint = House rules tonight: { $count }. See “The game ahead”.
add-bot = Add a bot
start = Start
bot-names = Bolt, Rivet, Valve, Toggle, Spark, Filter, Fuse, Aerial, Gasket, Lamp, Compass, Sprocket, Cog, Piston, Spring, Sensor, Battery, Pump, Button, Torch

settings = Settings
plan = The game ahead
plan-seats-text = { $seats } for { $players } players
plan-leaving = Leaving, by round
plan-length = Length
plan-length-text = { $least }–{ $most } min
plan-timing-text = Speech { $speech } s · discussion { $discussion } s
plan-quick-untimed = Three rounds.
plan-pack = Pack
seconds = { $count } s
setting-mode = Mode
setting-speech = Speech
setting-discussion = Discussion
setting-open-votes = Open voting
setting-open-votes-text = Each vote shows at once, and is final
setting-justification = Justification
setting-justification-text = The suspects defend themselves, then the table votes again
setting-events = Round events
setting-events-text = From round two, something happens in the bunker
setting-goals = Secret goals
setting-goals-text = Everyone has their own way to a draw
setting-traitor = Traitor
setting-traitor-text = One player wants the colony dead. Five players or more
setting-family = Family and office
setting-family-text = No grim diagnoses, adult themes or points for childbearing
fold-company = Moderator, club, audience
fold-company-text = For a regular group, or a stream
fold-call = The call
call-is-off = Call off
setting-on = Call on
setting-on-text = Turn it off if you are already on another call
setting-silence-eliminated = Silence the eliminated
setting-silence-eliminated-text = They are heard again in the epilogue
setting-speaker-alone = No interruptions
setting-speaker-alone-text = During a speech only the speaker is heard
setting-locked = Lock the table
setting-locked-text = Nobody new gets in, even with the link
setting-invitation-on-screen = Invitation on the shared screen
setting-invitation-on-screen-text = Anyone watching the screen or the stream sees the QR code
setting-one-room = I share a room with others
setting-one-room-text = Of all who turn this on, one device keeps its sound and microphone
