### The table during a game. A player's name stays in the nominative, and nothing agrees with their gender.

players = Players
time-left = Time left
round-standing = Round { $number } of { $rounds } · { $leaving ->
        [0] nobody leaves
        [one] { $leaving } leaves
       *[other] { $leaving } leave
    }
round-standing-later = Round { $number } of { $rounds }{ $leaving ->
        [0] {""}
       *[other] {" "}· { $leaving } more to go
    }
about = The catastrophe and the bunker
tab-card = My card
tab-compare = Compare
tab-log = Log
tab-menu = Menu
you-left = You have left this table. Reload the page to come back.

## Tiles

badge-you = you
badge-host = host
badge-bot = bot
badge-muted = muted
badge-offline = offline
badge-away = away
badge-out = out
badge-quit = left
badge-inside = inside
badge-next = next
badge-suspect = suspect
badge-ready = ready
badge-voted = voted
badge-immunity = immune
badge-veto = veto
badge-double-vote = vote ×2
badge-gag = gagged
badge-extra-time = +30 s

## My card and the comparison

my-card = My card
fold = Hide
unfold = Show
my-trait-open = { $trait } · open to all
my-trait-closed = { $trait }
my-trait-counts = Counts as: { $tags }.
my-action = Action card: { $card }
my-action-played = Played: { $card }
my-action-text = Played once, during any speech or discussion. A button appears below whenever it can be played.
my-action-spent-text = A card is played only once. The log says what it did.
my-goal = Secret goal
my-goal-text = Should you lose, a goal that is met makes it a draw.
my-traitor = You are the traitor
my-traitor-text = You win only if the colony dies. Keep the useful outside; from inside you do still more harm.
learned-hand = The spy's report on { $name }
learned-action = { $name } holds { $card }
compare-title = Who is who
compare-by = Compare by one trait
compare-all = All open traits. Tap an icon to see just one.
my-note = Note, seen only by you
note-kept = The server cannot save your note just now. This page keeps it, and will save it as soon as it can.

## What to do now

action-bar = Your move
step-intro = Here is what happened
step-intro-hint = Read it, then look at your card
ready-intro = I'm ready
step-waiting = Waiting for the others
progress-ready = { $done } of { $of } are ready
progress-voted = { $done } of { $of } have voted
step-reveal = Your turn: open one trait
step-reveal-hint = Choose none, and a random one opens
step-speech = You have the floor
step-speech-hint = Tell them why the bunker needs you
step-first-speech-hint = { $profession }. How does that help the colony?
step-justification = Defend yourself
step-justification-hint = The final vote comes next
step-last-word = Your last word
step-last-word-hint = You stay outside, and all your traits are open
finish-speech = Finish
step-listen = { $name } is speaking
step-next = You're next
step-discussion = Who should stay outside?
step-discussion-hint = Everyone may talk. Then comes the vote
ready-discussion = Ready to vote
step-discussion-no-vote = Question each other
step-discussion-no-vote-hint = There is no vote this round
ready-discussion-no-vote = Move on
step-vote = Who stays outside?
step-final-vote = The final vote: who goes?
step-gagged-hint = You are gagged: this vote will not count
step-vote-hint = Secret until the count
step-open-vote-hint = All will see it at once, and it is final
confirm-vote = Vote { $name } out?
cast-vote = Vote
step-voted = You voted against { $name }
change-vote = Change
step-paused = The game is paused
step-away = You missed two turns
step-away-hint = The table no longer waits for you
come-back = I'm back
step-over = The doors have closed
step-over-hint = Stay: a rematch starts at this same link
rematch = Rematch
play-card = Play card
play-it = Play it
pick-target = { $card }: choose a player
pick-traits = { $card }: choose { $count ->
        [one] a trait
       *[other] two traits
    }

## On the sidelines

step-watching = You are watching
step-out = You are outside
step-predict-hint = Make a prediction: the epilogue scores it
predict-next-out = Who's next?
predict-fate = Will they live?
ask-next-out = Who leaves next?
ask-fate = What becomes of the colony?
guess-next-out = Next out: { $name }
guess-fate = Colony: { $verdict }
take-over = Take over
ask-seat = Whose seat will you take?
reactions = Reactions

## The shared screen

shared-screen = Shared screen for a TV
screen-sound = Sound
screen-full = Full screen
screen-how-to-invite = The host can show a QR code here: Menu → Invitation on the shared screen.
screen-join = Scan to join
screen-link-renewed = The table has a new link. Open the shared screen again from the table's menu.
