### What the presenter says. Each line of a message is one way to say it.

presenter-volume = Volume
presenter-lobby = Welcome to the shelter. Not all of you will get in.
presenter-nameless = Player number { $number }
presenter-namesake = { $name }, player number { $number }
presenter-and = { $first } and { $last }
presenter-or = { $first } or { $last }

## Signs and units beside a number

presenter-minus = minus { $number }
presenter-plural = { $count ->
        [one] { "" }
       *[other] s
    }
presenter-unit-percent = { $number } percent
presenter-unit-degrees = { $number } degree{ presenter-plural }
presenter-unit-mm = { $number } millimetre{ presenter-plural }
presenter-unit-cm = { $number } centimetre{ presenter-plural }
presenter-unit-km = { $number } kilometre{ presenter-plural }
presenter-unit-kg = { $number } kilogram{ presenter-plural }

## The catastrophe and the bunker

presenter-intro =
    This is your shelter speaking. Today's catastrophe: { $title }.
    Bad news, everyone. The world has ended: { $title }.
    This is not a drill. Our catastrophe: { $title }.
presenter-seats =
    There are { $players } of you at the door, and the bunker holds { $seats }.
    There are { $players } of you, and room for only { $seats }.
presenter-months = { $count ->
        [one] one month
       *[other] { $count } months
    }
presenter-years = { $count ->
        [one] one year
       *[other] { $count } years
    }
presenter-term =
    You will be locked in for { $term }.
    The door will stay shut for { $term }.
presenter-first-feature =
    Inside you will find: { $feature }.
    At your service: { $feature }.
presenter-next-feature =
    Also: { $feature }.
    On top of that: { $feature }.
presenter-ready =
    Study your cards, and we will begin.
    Take a look at your cards. We start soon.

## A round

presenter-round =
    Round { $number }.
    This is round { $number }.
presenter-last-round =
    The last round.
    This is the last round.
presenter-event =
    An event: { $event }.
    Attention: { $event }.
presenter-event-blackout = Speeches last thirty seconds.
presenter-event-warehouse = Let us look inside.
presenter-event-crack = There is one seat fewer.
presenter-event-compartment = There is one more seat.
presenter-event-quarantine = Votes will be open.
presenter-event-medical_check = Everyone's health is open.
presenter-event-search = All baggage is open.
presenter-event-jammer = No action cards this round.
presenter-event-silence = Nothing happens.
presenter-quota =
    This round, { $count } of you will leave.
    This time, { $count } of you must go.
presenter-no-quota =
    No voting for now.
    Nobody leaves just yet.
presenter-speech =
    Over to { $name }.
    { $name }, your turn.
    Go ahead, { $name }.
    { $name } has the floor.
    Let's hear from { $name }.
    { $name }, we are listening.
    { $name }, convince us.
presenter-by-chance =
    We open a trait at random.
    Let chance pick the trait.
presenter-opened = { $trait }.
presenter-opened-card = { $card }.
presenter-trait = { $name }, { $trait }: { $card }.
presenter-discussion =
    Open discussion. Everyone may speak.
    Time to argue. Who does the bunker need?
    Talk it over. Who can you do without?
presenter-interjection =
    One moment!
    Here is a twist.
    Hold on!
presenter-card =
    { $name } plays a card: { $card }.
    { $name } pulls out a card: { $card }.
    A card from { $name }: { $card }.
presenter-target = The target is { $name }.
presenter-feature-gained =
    New in the bunker: { $feature }.
    Look what turned up: { $feature }.
presenter-feature-lost =
    The bunker has lost something: { $feature }.
    Cross this off the list: { $feature }.

## An elimination

presenter-vote =
    Time to vote. Who stays outside?
    The vote begins. Who goes without a seat?
    Cast your votes. Choose who must leave.
presenter-open-vote =
    This is an open vote. Who stays outside?
    We vote in the open. You cannot change your mind.
presenter-final-vote =
    The final vote. { $names }?
    This vote decides it. Who leaves: { $names }?
presenter-counted =
    Voting is over.
    Let us count.
presenter-votes = { $count ->
        [one] one vote
       *[other] { $count } votes
    }
presenter-leader =
    The count is { presenter-votes } against { $name }.
    That makes { presenter-votes } against { $name }.
presenter-level =
    The vote is split.
    The leaders are level.
presenter-no-votes = Not a single vote.
presenter-suspects =
    Under suspicion: { $names }.
    In danger: { $names }.
presenter-by-lot = Chosen by lot: { $names }.
presenter-all-by-lot = They were chosen by lot.
presenter-justification =
    { $name }, defend yourself.
    { $name }, make your case.
    { $name }, why should you stay?
presenter-lot =
    We must draw lots.
    It will be decided by lot.
presenter-tie =
    It is a tie. The decision waits until the next round.
    It is a tie. We will come back to this next round.
presenter-veto =
    A veto! { $name } stays until the next round.
    The veto strikes! { $name } stays for now.
presenter-out =
    { $name } stays outside.
    { $name } is out.
    We say goodbye to { $name }.
presenter-last-word =
    { $name }, your last word.
    { $name }, any parting words?
presenter-quit = { $name } has left the game.
presenter-bot = A bot takes the empty seat.

## The epilogue

presenter-doors =
    The doors are closing.
    The bunker is sealed.
