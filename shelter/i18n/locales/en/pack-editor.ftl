### The editor of packs. Every message that starts with pack-ui- is sent to the browser, and takes no arguments.

## A new pack, and an import

pack-ui-new = A new pack
pack-ui-from-nothing = Write cards
pack-ui-from-ours = Copy ours
pack-ui-default-name = Our cards
pack-ui-copy-name = Built-in cards, our way
pack-ui-from-list = From a list
pack-ui-deck = Deck
pack-ui-new-trait = A new trait…
pack-ui-trait-name = The trait's name
pack-ui-trait-hint = It needs a card for every player. Turn it on among the table's extra traits.
pack-ui-deck-in-text = Named in the lines
pack-ui-lines = Paste a list, a card a line
pack-ui-lines-example =
    Profession: Scrum master
    Baggage: The boss's mug
    Hobby: Sourdough #food
pack-ui-files-hint = Spreadsheets, documents, text or JSON: one file, several, or a ZIP.
pack-ui-files-again = Your answers and tags are kept for when you choose these again:
pack-ui-check = Preview
pack-ui-upload = Files
pack-ui-starters = A spreadsheet to start from
pack-ui-reading = Reading the cards…
pack-ui-not-opened = The file could not be opened. If it is in the cloud, download it to this device first.
pack-ui-questions = Questions
pack-ui-unanswered = No answer yet
pack-ui-left-out = With no text, the card is left out
pack-ui-whole-text = Start from the whole text
pack-ui-apply = Apply the answers
pack-ui-faults = Could not be read
pack-ui-warnings = Look these over
pack-ui-other-lines = Lines that are not cards
pack-ui-some-left-out = What is unanswered or could not be read is left out of the pack.
pack-ui-tags-hint = Tags say what a card is worth to the colony. Dashed ones are our suggestions: tap a card to change them.
pack-ui-name = The pack's name
pack-ui-keep = Keep
pack-ui-back = Back

## Lists of cards

pack-ui-search = Search
pack-ui-all-decks = All decks
pack-ui-nothing-found = No such cards.
pack-ui-show-more = Show more
pack-ui-suggested = suggested
pack-ui-age = age
pack-ui-female = female
pack-ui-male = male
pack-ui-only-female = women only
pack-ui-only-male = men only
pack-ui-never-with = Never dealt together with
pack-ui-mature-short = 18+

## The editor

pack-ui-editor = Pack editor
pack-ui-tab-cards = Cards
pack-ui-tab-built-in = Built-in
pack-ui-tab-settings = Pack
pack-ui-empty = No cards yet. Write the first one or bring a list. Whatever the pack lacks is dealt from the built-in decks.
pack-ui-unfinished = Not saved yet
pack-ui-new-card = New card
pack-ui-undo = Undo
pack-ui-undone = The last change is undone.
pack-ui-added = Added:
pack-ui-saved = Saved:
pack-ui-deleted = The card is deleted. Undo brings it back.
pack-ui-already-here = That card is in the pack already.
pack-ui-added-count = Cards added:
pack-ui-repeat-count = already here:
pack-ui-tagged-count = Cards given tags:
pack-ui-built-in-hint = A card that is switched off is not dealt at tables that play with this pack.
pack-ui-only-off = Only those switched off
pack-ui-own-copy = the pack has its own
pack-ui-suggest-all = Suggest tags for untagged cards
pack-ui-download = Download as a workbook
pack-ui-sharing = Sharing
pack-ui-sharing-hint = Whoever has the link can take a copy of the pack as it then is. Yours stays as you leave it.
pack-ui-share = Make a link
pack-ui-unshare = Withdraw the link
pack-ui-deleting = Deleting
pack-ui-delete-pack = Delete the pack
pack-ui-ask-delete = The pack and its link go for good. Games already dealt keep their cards.

## One card

pack-ui-language = Language
pack-ui-text = The card
pack-ui-title = Title
pack-ui-story = Story
pack-ui-effect = What it does
pack-ui-action-text = The card's text
pack-ui-tags = Tags
pack-ui-tags-catastrophe = Skills that it calls for
pack-ui-tags-threat = Skills that beat it
pack-ui-mature = Not for family tables
pack-ui-birth = Only where the survivors can have a child
pack-ui-endings = Endings
pack-ui-endings-hint = Leave any of them empty, and a general one is told.
pack-ui-lines-and-conditions = Story lines and conditions
pack-ui-lines-hint = The epilogue may tell these. Write {"{"}name{"}"} for the card's owner.
pack-ui-field-inside = In the bunker
pack-ui-field-outside = If its owner is left outside
pack-ui-field-thrives = The colony thrives
pack-ui-field-barely = It barely survives
pack-ui-field-dies = It dies
pack-ui-field-won = The threat is beaten
pack-ui-field-lost = It is not
pack-ui-field-sex = Sex
pack-ui-field-age = Age
pack-ui-field-min_age = From age
pack-ui-field-max_age = Up to age
pack-ui-field-only_sex = Only for this sex
pack-ui-add = Add
pack-ui-save = Save
pack-ui-discard = Cancel
pack-ui-delete = Delete

## Said by the server

name-action = Action card
editor-samples = Cards: { $count }. { $cards }
editor-sheet-actions = Action cards
editor-sheet-off = Switched off
editor-line-switched-off = a built-in card that the pack switches off.
editor-line-not-built-in = no built-in card has this key, so nothing is switched off.
editor-unknown-effect = there is no effect “{ $text }”. Write “table”, or choose the effect in the editor.
editor-action-without-text = the table needs to be told what to do. Write the card's text.
editor-trait-without-name = give the new trait a name, such as “Superpower”.
editor-title-and-story = it needs a title and a story.
editor-not-english = “{ $text }” stands where the English text belongs. Translate it, or leave that empty.
editor-same-text = “{ $text }” is already in this deck.
editor-conflict = this card has been changed in another tab, and is now “{ $text }”. Press again to put yours in its place.
editor-too-much-text = a pack holds at most { $limit } characters. Shorten some stories, or start another pack.
too-few-actions = there are too few action cards for { $players } players: { $has }. Switch some back on, write more, or add
    the pack to the built-in decks instead of replacing them.
editor-gone = This pack has been deleted.
editor-link-withdrawn = This link no longer gives a pack. Ask its owner for a new one.
editor-not-admitted = On this server, packs are kept by those who may create tables, or by a table's host in its lobby.

## The effects of own action cards that the game only announces

card-table = The table carries it out
card-table-text = The game reads the card out, and the players do as it says.
card-table_on_player = The table carries it out, on a player
card-table_on_player-text = The card's owner chooses a player. The game reads the card out, and the players do as it says.
