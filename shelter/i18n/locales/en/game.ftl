### The game's own words. A player's name stays in the nominative, and nothing agrees with their gender.

game-name = Shelter
tagline = The world has ended. The bunker holds half of you. Prove that they can't do without you.

## Traits

trait-profession = Profession
trait-profession-text = It weighs most in the epilogue.
trait-biology = Sex and age
trait-biology-text = It decides whether the colony can have children. No card ever changes it.
trait-health = Health
trait-health-text = Illness costs the colony points, and more of them the longer the stay.
trait-hobby = Hobby
trait-hobby-text = A useful hobby stands in for a profession, at half the points.
trait-phobia = Phobia
trait-phobia-text = It does nothing to the score, and plenty to the vote.
trait-baggage = Baggage
trait-baggage-text = The right thing stands in for an expert, at half the points.
trait-fact = Fact
trait-fact-text = Past experience stands in for a profession, at half the points.

## What the epilogue reads from a card

tag-medicine = medicine
tag-food = food
tag-repair = repair
tag-building = building
tag-science = science
tag-nature = nature
tag-tech = technology
tag-defence = defence
tag-survival = survival
tag-morale = morale
tag-teaching = teaching
tag-leadership = leadership
tag-ill = illness
tag-grave = grave illness
tag-contagious = contagious
tag-infertile = no children
tag-perfect = perfect health
tag-pregnant = pregnancy
tag-hazard = hazard

## Action cards

card-swap_health = Swap health
card-swap_health-text = The card's owner and a chosen player trade health. What was open stays open, and what was closed stays closed.
card-swap_baggage = Swap baggage
card-swap_baggage-text = The card's owner and a chosen player trade baggage. What was open stays open, and what was closed stays closed.
card-swap_profession = Swap profession
card-swap_profession-text = The card's owner and a chosen player trade professions.
card-swap_fact = Swap fact
card-swap_fact-text = The card's owner and a chosen player trade facts. What was open stays open, and what was closed stays closed.
card-swap_hobby = Swap hobby
card-swap_hobby-text = The card's owner and a chosen player trade hobbies. What was open stays open, and what was closed stays closed.
card-expose = Expose
card-expose-text = One of the target's closed traits opens, at random.
card-spy = Spy
card-spy-text = The card's owner secretly sees all of the target's traits.
card-cure = Miracle cure
card-cure-text = The target's health becomes perfect. It can be played on oneself.
card-immunity = Immunity
card-immunity-text = Nobody can vote against the card's owner in the next vote.
card-double_vote = Double vote
card-double_vote-text = The owner's vote counts twice in the next vote.
card-commotion = Commotion
card-commotion-text = The baggage of everyone still in is shuffled. Nobody keeps their own.
card-retraining = Retraining
card-retraining-text = The card's owner gets a new profession, at random.
card-veto = Veto
card-veto-text = If the next vote goes against the card's owner, that elimination is put off to the next round.
card-gag = Gag
card-gag-text = The target's vote is not counted in the next vote.
card-medical_board = Medical board
card-medical_board-text = The target's health opens.
card-candour = Candour
card-candour-text = The card's owner opens two closed traits of their choice.
card-eavesdrop = Eavesdrop
card-eavesdrop-text = The card's owner secretly learns the target's action card.
card-sabotage = Sabotage
card-sabotage-text = The bunker loses one of its features, at random.
card-stash = Stash
card-stash-text = The bunker gains a feature, at random.
card-extra_time = Extra time
card-extra_time-text = The owner's speech, this one or the next, lasts 30 seconds longer.

## Round events

event-named = Event: { $event }
event-blackout = Blackout
event-blackout-text = Speeches last 30 seconds this round.
event-warehouse = Warehouse
event-warehouse-text = The bunker gains a feature.
event-crack = Crack
event-crack-text = The bunker has one seat fewer.
event-compartment = New compartment
event-compartment-text = The bunker has one seat more.
event-quarantine = Quarantine
event-quarantine-text = This round's votes are open.
event-medical_check = Medical check
event-medical_check-text = The health of everyone still in opens.
event-search = Search
event-search-text = The baggage of everyone still in opens.
event-jammer = Jammer
event-jammer-text = No action cards can be played this round.
event-silence = Silence
event-silence-text = Nothing happens. For now.

## Goals

goal-together = Get into the bunker together with { $name }
goal-keep_out = Keep { $name } out of the bunker
goal-keep_closed = Keep one trait closed to the end: { $trait }
goal-thrive = See the colony thrive, from either side of the door
goal-traitor = The colony must die

## Phases, modes and verdicts

phase-intro = Catastrophe
phase-speech = Speech
phase-discussion = Discussion
phase-vote = Vote
phase-justification = Justification
phase-final-vote = Final vote
phase-last-word = Last word
phase-epilogue = Epilogue
mode-classic = Classic
mode-classic-text = Five rounds, with time for intrigue.
mode-quick = Quick
mode-quick-text = Three rounds, 30-second speeches and one-minute discussions.
mode-hardcore = Hardcore
mode-hardcore-text = No action cards. From round two, two leave at a time.
verdict-thrives = The colony thrives
verdict-barely = The colony barely survives
verdict-dies = The colony dies
fate-thrives = Thrives
fate-barely = Barely survives
fate-dies = Dies

## The bunker

bunker-seats = Seats in the bunker
bunker-seats-text = { $seats } for { $players } people
bunker-term = Time inside
bunker-needs = Skills it takes to survive
bunker-traitor = One of you is a traitor
term-months = { $count } { $count ->
        [one] month
       *[other] months
    }
term-years = { $count } { $count ->
        [one] year
       *[other] years
    }
