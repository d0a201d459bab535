### The log and the chat. A player's name stays in the nominative, and nothing agrees with their gender.

log-title = Log and chat
chat-label = Message to all
chat-send = Send
ballot-open = Open vote
ballot-closed = The vote
ballot-final = The final vote
ballot-empty = Nobody voted
log-started = The game begins
log-round = Round { $number }
log-quota = { $alive } are in, for { $seats } seats. { $leaving ->
        [0] Nobody leaves this round.
        [one] { $leaving } leaves this round.
       *[other] { $leaving } leave this round.
    }
log-opened = { $name } · { $trait }
log-opened-by-chance = { $name } · { $trait }, at random
log-changed = { $name } · { $trait }, now
log-played = { $name } plays { $card }
log-played-on = { $name } plays { $card } on { $target }
log-feature-gained = The bunker gains
log-feature-lost = The bunker loses
log-votes = { $name }: { $count } { $count ->
        [one] vote
       *[other] votes
    }
log-voters = From { $names }
voter-doubled = { $name } (×2)
voter-gagged = { $name } (not counted)
log-suspects = Suspects: { $names }
log-by-lot = Chosen by lot: { $names }
log-lot = Tied: { $names }. The lot falls on { $name }
log-tie = Tied: { $names }. The elimination is put off to the next round
log-veto = { $name } has a veto. The elimination is put off to the next round
log-out = { $name } stays outside
log-quit = { $name } leaves the game
log-doors = The doors close
log-inside = Inside: { $names }
log-seat-taken = { $after } takes over from { $before }
log-seat-handed = The host hands the seat of { $before } to { $after }
log-seat-back = { $name } is back in the game
log-renamed = { $before } is now called { $after }
log-hand = { $name } · the whole hand
log-you-host = You are now the host
log-you-muted = The host has muted you: nobody hears you, and you cannot write in the chat
log-you-unmuted = You can speak and write again
log-bot = A bot plays on for { $name }
log-removed = The host removes { $name }
log-host = { $name } is now the host
log-muted = The host mutes { $name }
log-unmuted = The host unmutes { $name }
log-paused = Paused
log-resumed = Resumed
log-added-time = Time added
log-skipped = Skipped ahead
log-skipped-line = The presenter is cut short
log-ended-game = The host ends the game
log-renewed-invitation = The table has a new link
