### Clubs.

clubs = My clubs
clubs-text = A club is one lasting link for your regular game. It leads to tonight's table, and keeps the standings.
clubs-signed-out = Your clubs will be here. First give your name on the front page.
club-name = The club's name
club-found = Start a club
club-first-name = Our club
club-page = The club and its standings
club-full = The club has its { $most } members. Newcomers can play, but do not enter the standings.
club-link = The club's link
club-link-text = Send it once, and pin it in your chat. Whoever has it can come to the club's tables and see the standings.
club-link-shared = It works while this computer is sharing the game. If the game's address changes, send the link again; the standings stay.
access-code-first = Creating tables here takes an access code. Create one on the front page first, and enter the code there.

tonight-none = No table yet tonight
tonight-none-text = When the host opens one, it will appear here by itself.
tonight-none-own = Open one, and the club's link will lead to it.
tonight-open = Tonight's table is open
tonight-under-way = Tonight's game is under way
tonight-text = Host: { $name } · At the table: { $count }
tonight-join = Go to the table
tonight-create = Open tonight's table
tonight-anew = Open a new table instead

club-standings = Standings
club-seasons = Seasons
club-season = Season { $number }
club-all-time = All time
club-games = { $count ->
        [0] No game has been finished yet.
        [one] { $count } game. Places go by wins, then by the columns that follow.
       *[other] { $count } games. Places go by wins, then by the columns that follow.
    }
club-place = Place
club-player = Player
club-played = Played
club-won = Won
club-survived = Got inside
club-goals-met = Goals met
club-predictions = Predictions
club-guessed-right = Correct predictions
club-guessed = Predictions made
club-export = Download as a spreadsheet

club-tools = Running the club
club-members = Members
club-members-text = Everyone who has come to one of the club's tables.
club-member-removed = Removed
club-member-counts-as = Counted as { $name }
club-merge = The same person as…
club-merge-question = { $name } is the same person as…
club-merge-text = For someone who came from another browser. Their past and future results go into one line, and you can undo that.
club-split = Count separately
club-remove = Remove from the club
club-readmit = Let back in
club-rename = Rename
club-new-season = New season
club-new-season-question = Start a new season?
club-new-season-text = The standings start from nothing, and the old ones stay. A game under way counts for the new season.
club-renew = Renew the link
club-renew-question = Renew the club's link?
club-renew-text = The old one stops working. Members still find the club under “My clubs” on the front page.
club-disband = Delete the club
club-disband-question = Delete the club for good?
club-disband-text = Its link and the standings of every season go, for everyone.

setting-club = A club game
setting-club-text = The club's link leads here, and the results count in its standings
plan-club-text = Your name and result go into the club's standings
ask-found-club = Start a club?
ask-which-club = Which club is playing?

refusal-unknown-club = There is no club at this link. The link may have been renewed, or the club deleted. Ask its host.
refusal-removed-from-club = You have been removed from this club. Its owner can let you back in.
refusal-too-many-clubs = You can own { $most } clubs at most. Delete one that you no longer need.
refusal-season-empty = No game has been finished in this season yet.
refusal-too-many-seasons = A club can have { $most } seasons at most.
