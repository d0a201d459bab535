### A person's past games and their data.

history = My games
history-link = My games and data
history-signed-out = Your games will be listed here. First give your name on the front page.
history-empty = You have not finished a game yet. The end of the world is still to come.
history-games = { $count ->
        [one] game
       *[other] games
    }
history-wins = { $count ->
        [one] win
       *[other] wins
    }
history-players = { $count } players
history-more = Show more
history-notes = My notes
history-log = The log
history-unknown-game = That is not one of your games. A past game opens only for those who played it, and old games are removed.
history-data = My data
history-kept = This server keeps your name, games, notes, packs and clubs' standings. A game is removed after { $days } { $days ->
        [one] day
       *[other] days
    }.
history-kept-for-good = This server keeps your name, games, notes, packs and clubs' standings until you delete them.
forget = Delete my data
forget-question = Delete everything, for good?
forget-text = Your name, history, notes, messages, packs and places in clubs' standings will be gone. So will any club that you own, for all its members. In other people's history a dash will stand for your name. If you are in a game, a bot takes your seat. A table that removed you keeps a salted digest of your device, only to keep it out.
forget-confirm = Yes, delete
way-back-play = Back to your table
way-back-watch = Keep watching
way-back-lobby = { $code } · not started
way-back-running = { $catastrophe } · under way
way-back-over = { $catastrophe } · epilogue
