## Why a line is not a card. Like the warnings and the questions, each follows its place and a colon.

read-line-heading = a heading.
read-line-header = the table's header.
read-line-title = a title.
read-skip-repeat = the same card is already in this deck.
read-skip-empty = there is no card in it.
read-skip-markup = only formatting.
read-skip-total = a total under the list.
read-skip-note = a note or a description, not a card.
read-skip-note-sheet = it is on a sheet of notes.
read-skip-hidden-sheet = a hidden sheet. Unhide it to have it read.
read-skip-file = not a file of cards.
read-skip-field = the field “{ $key }” is not part of a card.
read-skip-numbers = the field “{ $key }” is not part of a card, here or further on.
read-skip-unanswered = left out until you say which deck it is for.
read-skip-unwanted = left out, as you asked.

## Guesses to look over

read-warn-name-taken = “{ $text }” is taken to mean the deck “{ $deck }”.
read-warn-tag-taken = “{ $text }” is taken to mean the tag “{ $tag }”.
read-warn-begins-with-deck = “{ $text }” is taken as one card of the deck above it. If it belongs to the deck that it names, put a colon after that name.
read-warn-taken-as-card = “{ $text }” is taken as a card, though a deck has that name. If it is a heading, put a colon
    after it.
read-warn-taken-as-heading = “{ $text }” is taken as a heading. If it is a card, put its deck before it, as in
    “Hobby: Biology”.
read-warn-stands-out = “{ $text }” is taken as a card. If it is a heading, put a colon after it; if a title, remove it.
read-warn-title = “{ $text }” is taken as a title. If it is a card, move it under the heading.
read-warn-split = “{ $text }” is taken as a list. Cards in it: { $count }. If it is one card, put it in quotation marks.
read-warn-not-split = “{ $text }” is taken as one card. If it is several, put each on a line of its own.
read-warn-bare-age = “{ $text }” is only an age. A player gets one card for both sex and age, so write them together:
    “Woman, 34”.
read-warn-sheet-goes-on = it has no header, and is read as more of the sheet “{ $text }”.
read-warn-pictures = its pictures are not read, nor any words on them.
read-warn-formulas = some formulas have no value, and are read as empty. Mend them, and save the workbook again.
read-warn-no-story = “{ $text }” has no story, and is given a general one.
read-warn-no-title = a story has no title, and is called by its first words: “{ $text }”.
read-warn-new-trait = “{ $text }” is a new trait. To deal it, turn it on under “Extra traits”.

## Questions, and the answers that are neither a deck nor a tag

read-ask-file = which deck are these cards for?
read-ask-lines = which deck are the lines that name none for?
read-ask-sheet = which deck is on this sheet?
read-ask-column = what is in the column “{ $text }”?
read-ask-heading = “{ $text }” looks like a heading, but no deck has that name. What is under it?
read-ask-label = no deck is called “{ $text }”. What are its cards?
read-ask-key = no deck is called “{ $text }”. What is listed under it?
read-ask-tag = this deck has no tag “{ $text }”. Which is meant?
read-ask-length = “{ $text }” is too long: { $length } characters, and the limit is { $limit }. How should it read?
read-answer-new-trait = A new trait
read-answer-as-text = Just a card's text
read-answer-nothing = Nothing: leave it out

## For a catastrophe or a threat whose author did not write them. They must fit any story.

read-default-catastrophe = That is all the news had time to say. Then the broadcast stopped, and the sirens began.
read-default-threat = It comes without warning, and the colony has to make do with what it has.
read-default-thrives = One day the door opens, and the worst turns out to be over. You have saved enough strength, supplies
    and patience with each other to start again. The first street is named after the bunker.
read-default-barely = You come out thin, squinting and not on speaking terms. The world is in a bad way, and so are you.
    Still, by evening somebody has a fire going.
read-default-dies = The bunker holds out longer than the people in it. One day the lights go off, and nobody gets up to see
    to the fuse. The door stays shut.
read-default-won = Somebody knows exactly what to do. By morning the danger has passed, and the story is already growing in
    the telling.
read-default-lost = Nobody knows what to do, so everybody does something different. The colony pays dearly for the lesson.

## The command

read-report-lines = Not cards:
read-report-warnings = Look these over:
read-report-questions = Questions:
read-report-answer = answer with --answer
read-report-cards = cards: { $count }
read-report-suggested = suggested
read-report-open = Cards read: { $cards }. Open questions: { $questions }; what they concern is left out.
read-bad-answer = there is no open question “{ $key }” with the answer “{ $text }”. Run the check without it to see them all.
