### The lobby's presets, and its cards for the rules and the speaking order.

presets = Presets
preset-room = One room
preset-room-text = A television, and no call
preset-room-guests = The table and the presenter are on the shared screen. Your phone is your hand.
preset-party = Office party
preset-party-text = Quick, with no adult themes
preset-club = Old hands
preset-club-text = Harder to survive
preset-stream = Stream
preset-stream-text = Link hidden, no interruptions
reset-settings = Reset

screen-prompt = Open the shared screen on the television, or on a laptop that all can see.
screen-open = Open the shared screen
screen-address = Or type this into the television's browser:
screen-is-open = The shared screen is open. If it is silent, press any button on it.

fold-rules = Rules
fold-rules-text = Clocks, a traitor, cards and house rules
switched-off = { $setting }: off
rules-card-clocks = Clocks
rules-card-cards = Cards
any-length = Or any length, in seconds
bad-seconds = { $clock }: give a whole number of seconds from { $least } to { $most }.
usual-catastrophe = Random
usual-seats = Half the table
not-on-offer = Not among the chosen cards
pick-cards_off = Action cards in the game
pick-extra_traits = Extra traits
too-many-extra-traits = A game has { $most } extra traits at most. Take one off first.
trait-not-on-offer = The chosen cards have no trait “{ $trait }”, so it will not be dealt.

fold-order = Who speaks when
shuffle-seats = Shuffle the seats
seat-place = seat
seat-up = one seat earlier
seat-down = one seat later
