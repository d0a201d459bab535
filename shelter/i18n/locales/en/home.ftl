### The pages around a table: home, joining and errors.

offline = No connection to the server. Reconnecting; your seat is kept.
tap-lost = The connection broke just as you tapped. If nothing has changed, tap again.
close = Close
cancel = Cancel
go-home = Home
share-send = Share
share-copy = Copy
share-copied = Copied
share-title = Come and play Shelter
problem-title = The door won't open
problem-retries = Stay on this page: it keeps trying by itself.
problem-not-found = There is no such page. Check the link, or ask for a new one.
problem-ours = Something broke on the server. Reload the page: the game is saved.

your-name = Your name
sign-in = Enter
hello = Hello, { $name }!
change-name = Change name
create-table = Create a table
join-code = Table code
join = Join
home-deal = Seven secrets
home-deal-text = Profession, health, baggage, a past. Only you know them.
home-argue = Argue face to face
home-argue-text = Open a trait each round and make your case. The video call is built in.
home-vote = Vote
home-vote-text = 4 to 20 play, and half of them stay outside.
home-end = The epilogue
home-end-text = The doors close, and you learn whether the colony lives.

take-seat = Take a seat
watch = Watch
join-invites = { $name } invites you to the bunker. { $seated } { $seated ->
        [one] player is
       *[other] players are
    } at the table.
join-empty = Nobody is at this table yet.
join-under-way = The game is under way. You can watch, take over from a bot, or play the next one.
join-full = All the seats are taken. You can watch, and sit down when one is free.
