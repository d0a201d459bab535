### House rules. The ids follow the names in rules/house_rules.py.

house-rules = House rules
house-rules-text = The host may choose any of these in the lobby. None is on by default.
house-no_clocks = No clocks
house-no_clocks-text = A speech ends when its speaker says so, a discussion or a vote when everyone has answered. The host can always move on.
house-intro = Intro
house-intro-text = How long the table has to read the catastrophe: { $least } to { $most } seconds.
house-speech = Speech
house-speech-text = How long each player speaks: { $least } to { $most } seconds. Fixed in Quick.
house-discussion = Discussion
house-discussion-text = How long the table argues: { $least } to { $most } seconds. Fixed in Quick.
house-vote = Vote
house-vote-text = How long the ballot stays open: { $least } to { $most } seconds.
house-defence = Justification
house-defence-text = How long each suspect speaks: { $least } to { $most } seconds.
house-final_vote = Final vote
house-final_vote-text = How long the table has to choose among the suspects: { $least } to { $most } seconds.
house-last_word = Last word
house-last_word-text = How long whoever is out speaks: { $least } to { $most } seconds.
house-catastrophe = Chosen catastrophe
house-catastrophe-text = The host picks the catastrophe instead of leaving it to chance.
house-seats = Seats in the bunker
house-seats-text = Any number from two to one fewer than the players, instead of half the table.
house-order = Speaking order
house-order-text = Round the table, always from the first seat, there and back, or shuffled each round.
house-order-rotating = Round the table
house-order-rotating-text = A random player starts, and each round starts one seat further on.
house-order-fixed = From the first seat
house-order-fixed-text = Every round goes by seat, from the first.
house-order-alternating = There and back
house-order-alternating-text = From the first seat to the last, and the other way in the next round.
house-order-shuffled = Shuffled
house-order-shuffled-text = A new random order each round.
house-cards_off = Action cards left out
house-cards_off-text = The cards that the host leaves out are not dealt. If too few remain, they repeat.
house-two_cards = Two action cards each
house-two_cards-text = Each is played on its own. Cards repeat only when there are too few.
house-extra_traits = Extra traits
house-extra_traits-text = Character, a second piece of baggage or a pack's own traits, dealt and opened like the rest. They add no round.
house-any_first_trait = Any trait in round one
house-any_first_trait-text = Professions do not open by themselves: each speaker chooses what to show.
house-last_out_votes = The last one out keeps a vote
house-last_out_votes-text = Whoever left last still votes, until the next player is out.
house-harsh = A harsh world
house-harsh-text = The colony needs more points. Even a well-chosen one thrives less than half the time.
house-audience_vote = The audience votes
house-audience_vote-text = The audience's poll counts as one vote against whoever leads it. A tie counts for nothing.

## Where action cards repeat

refusal-already-in-force = That is already in force for the next vote. Keep the card for later.
refusal-nobody-left-to-name = One more immunity would leave the table no choice. Keep the card for later.
refusal-nothing-to-find = There is nothing left to find for the bunker.

## At the table

tagline-at-table = The world has ended. The bunker won't hold you all. Prove that they can't do without you.
move-on = Don't wait
move-on-intro = Start round one now?
move-on-speech = End this speech?
move-on-discussion = End the discussion?
move-on-vote = Count the votes cast so far?
move-on-awaited = The table is waiting for { $names }
move-on-confirm = Move on
pick-card = Which card will you play?
step-out-with-vote = You are outside, but keep a vote
badge-keeps-vote = has a vote
voter-audience = the audience
epilogue-audience = The audience
chart-row-audience = The audience voted against { $targets }

## The presenter. Each line of a message is one way to say it.

presenter-house-rules = Tonight's house rules: { $rules }.
presenter-outside-voter =
    { $name } votes too, from outside.
    { $name } is outside, but still has a vote.
presenter-audience =
    The audience votes against { $name }.
    The audience has chosen { $name }.
