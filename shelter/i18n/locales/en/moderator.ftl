### The moderator: a person who runs the table. The presenter is the synthetic voice.

setting-moderator = A moderator
setting-moderator-text = You run the game and do not play. To choose someone else, tap their name
setting-moderator-sees = The moderator sees secrets
setting-moderator-sees-text = Closed traits, cards, goals and the traitor. Everyone is told before the start
plan-moderator = Moderator: { $name }
plan-moderator-blind = Runs the game, does not play, and sees no secrets
plan-moderator-sees = Sees everyone's closed traits, cards and goals
make-moderator = Make moderator
badge-moderator = Moderator
badge-sees-secrets = Sees secrets
step-moderating = You are the moderator
step-out-of-turn-hint = An extra speech, from the moderator
secrets = Secrets
secrets-goal = Goal

unhold = Resume
next-phase = Next
intervene = Step in
ask-intervene = What will you do?
ask-intervene-hint = Everyone will see it in the log
give-floor = Give the floor
ask-give-floor = Who speaks?
ask-give-floor-hint = An extra speech. Then the game goes on from here
open-vote = Open a vote
ask-open-vote = Vote now?
ask-open-vote-hint = The rest of this round's speeches and its discussion are skipped.
deal-card = Deal a card
ask-deal-card = Who gets a new card?
ask-which-card = { $name }: which card?
deal-action = Action card
no-spare-actions = This game has no action card left to deal
ask-deal = { $name } · { $card }: deal a new one?
ask-deal-trait-hint = A random one, open or closed as the old one was. The old one is gone for good.
ask-deal-action-hint = A random one, in place of a played card or else of the one that they hold.
deal = Deal
set-seats = Change the seats
ask-set-seats = How many seats?
ask-set-seats-hint = Seats now: { $seats } · Still in the game: { $living }
ask-all-inside = Everyone who is left gets in, and the game ends. Go on?
reinstate = Undo the elimination
ask-reinstate = { $name }: back into the game?
ask-reinstate-hint = Their closed traits close again, though the table has seen them. One more vote is due.
reinstate-confirm = Bring back
close-doors = Close the doors
step-close-doors = Close the doors?
step-close-doors-hint = After that, no elimination can be undone
step-doors-wait = The moderator is about to close the doors

log-moderator = { $name } is the moderator, and sees no secrets
log-moderator-sees = { $name } is the moderator, and sees everyone's secrets
log-no-moderator = The table has no moderator now
log-act-give-floor = The moderator gives the floor to { $name }
log-act-open-vote = The moderator opens a vote
log-act-deal-trait = The moderator deals { $name } a new card: { $trait }
log-act-deal-action = The moderator deals { $name } a new action card
log-act-set-seats = The moderator changes the number of seats to { $seats }
log-act-reinstate = The moderator undoes an elimination: { $name } is back in the game

presenter-act-give-floor = The moderator allows a word out of turn.
presenter-act-open-vote = The moderator calls a vote.
presenter-act-deal-trait = { $name } gets a new card from the moderator.
presenter-act-deal-action = { $name } gets a new action card from the moderator.
presenter-act-set-seats = The moderator has spoken: the bunker now has { $seats } seats.
presenter-act-reinstate = The moderator overturns the elimination. { $name } is back in the game.

refusal-not-the-moderator = Only the moderator can do that.
refusal-moderator-does-not-play = The moderator of a game neither plays in it nor makes predictions.
refusal-too-many-acts = A moderator can step in { $most } times in one game.

rules-moderator = A moderator
rules-moderator-text =
    In the lobby, the host can become the moderator or name one. A moderator does not play and takes no seat, but is seen and heard. They see no secrets, unless the lobby said so before the start.
    They can pause, move on, give anyone an extra speech, open a vote at once, change the number of seats, and deal a player a new trait or action card that this game has not had. All of it goes into the log.
    They can undo the latest elimination. The player's closed traits close again, their goal still stands, the cards played for that vote count again, and one more vote is due. Closed doors cannot be undone, so the last word before them waits for the moderator or for its clock.
    If the moderator drops out, the game goes on by the usual rules, and the role waits for them.
