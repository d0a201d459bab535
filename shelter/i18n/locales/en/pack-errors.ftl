## Where the fault is. The parts are joined with commas, and a cause follows after a colon.

at-file = file “{ $value }”
at-sheet = sheet “{ $value }”
at-row = row { NUMBER($value, useGrouping: 0) }
at-column = column { $value }
at-line = line { NUMBER($value, useGrouping: 0) }
at-deck = deck “{ $value }”
at-card = card “{ $value }”
at-key = entry “{ $value }”

## Decks

name-profession = Profession
name-biology = Sex and age
name-health = Health
name-hobby = Hobby
name-phobia = Phobia
name-baggage = Baggage
name-fact = Fact
name-character = Character
name-catastrophe = Catastrophe
name-feature = Bunker feature
name-threat = Threat
-decks = Profession, Sex and age, Health, Hobby, Phobia, Baggage, Fact, Character, Bunker feature, Catastrophe, Threat
-tags = medicine, food, repair, building, science, nature, tech, defence, survival, morale, teaching, leadership;
    for health: ill, grave, contagious, infertile, perfect; for sex and age: pregnant; for the bunker: hazard

## Files

no-file = there is no such file. Check its name and folder.
unreadable = it cannot be opened. Check that you are allowed to read it.
unwritable = it cannot be written. Check that its folder exists and that the file is not open in another program.
export-exists = this file already holds something else. Choose another name, or delete it first.
export-is-csv = the export is a CSV file. Give it a name that ends in .csv.
too-large = the pack is larger than the limit of { $megabytes } MB. Remove any pictures and whatever else is not a card,
    or split the pack.
upload-too-large = the limit is { $megabytes } MB in all. It is usually pictures that weigh so much, and they are not read:
    remove them.
too-many-files = a pack is made of at most { $limit } files. Keep only those with cards.
too-many-lines = more than { $limit } lines and cells here are not cards. Copy only the cards into a new file.
too-many-questions = more than { $limit } things here are unclear, so this is probably not a list of cards. Copy only the
    cards into a new file.
too-nested = it is nested more than { $limit } levels deep, or refers to itself. Write the cards as plain lists.
too-heavy = reading it takes more than { $seconds } seconds or too much memory. Copy only the cards into a new file.
unpacks-too-large = unpacked, it is larger than the limit of { $megabytes } MB. Copy only the cards into a new file.
too-intricate = it has too many cells, styles or parts. Copy only the cards into a new file.
too-many-sheets = it has more than { $limit } sheets. Keep only those with cards.
too-far = the table is too large: the limit is { $rows } rows and { $columns } columns. Copy only the cards into a new one.
too-many-cards = a pack holds at most { $limit } cards. Remove some, or split the pack.
other-spreadsheet = this kind of workbook cannot be read (.numbers or .xlsb). Save it as XLSX or CSV.
old-word = an old Word document (.doc) cannot be read. Save it as DOCX, or paste its text.
other-archive = of archives, only ZIP can be read. Unpack it and choose its files.
has-password = it is locked with a password. Save it without one.
picture = this is a picture or a video, and cards are read only from text. Paste them as lines, or choose a CSV or XLSX file.
unknown-kind = this is not a spreadsheet or a list of cards. Choose an XLSX, ODS, CSV, DOCX, TXT or JSON file, or paste the
    cards as lines.
bad-workbook = the workbook is damaged. Open it and save it again, as XLSX or CSV.
bad-archive = the file is damaged. Save or pack it again.
bad-json = this is not valid JSON. Check the quotes, commas and brackets.
bad-yaml = this is not valid YAML. Check the indents, colons and quotes.
no-cards = no cards were found. Write one card a line, such as “Profession: Surgeon”.

## Rows and cells

open-quote = a quotation mark is opened and never closed. Close it or remove it.
no-deck = it is not clear which deck “{ $text }” belongs to. Put the deck before the card, as in “Profession: Surgeon”.
unknown-deck = there is no deck called “{ $text }”. Use one of: { -decks }.
unknown-deck-column = there is no deck called “{ $text }”. Use one of: { -decks }. To skip the column, start its name with #.
unknown-deck-sheet = no deck has this name. Use one of: { -decks }. To skip the sheet, start its name with #.
unknown-deck-file = its name does not say which deck these cards are for. Name it after the deck, as in “Professions.txt”,
    or put the deck's name on its first line.
no-deck-list = it is not clear which deck these cards are for. Choose one, or put the deck's name above them.
no-deck-column = the header has no column for the deck. Add one called “Deck”, or name the sheet after its deck.
no-text-column = it is not clear which column holds the cards. Call it “Text”.
same-column = “{ $text }” means the same as an earlier column. Rename or remove one of the two.
extra-cell = it is not clear what the extra cell “{ $text }” is. If it is part of the card, put the card's whole text in
    one cell (in CSV, inside double quotes). Otherwise give its column a header.
not-english = “{ $text }” stands where the English text belongs. If it is part of the Russian text, put that whole text
    in one cell (in CSV, inside double quotes).
formula-error = a cell holds the formula error { $text }. Type its value instead.
misplaced-cell = “{ $text }” is in a column that means nothing in the deck “{ $deck }”. Remove it.
unknown-tag = there is no tag “{ $text }”. Remove it, or use one of: { -tags }.
bad-answer = “{ $text }” does not say whether the card is for adults. Write “yes” or “no”.
bad-sex = “{ $text }” is not understood as a sex. Write “female” or “male”, or leave the cell empty.

## Cards

no-text = the card has no text. Write it, or remove the card.
too-long = “{ $text }” is longer than the limit of { $limit } characters. Shorten it.
lost-letters = the letters of “{ $text }” were lost when it was saved. Save the original as XLSX or as CSV UTF-8.
same-text = “{ $text }” is already in this deck, with other details. Keep one of the two.
same-id = the id “{ $id }” is already used in this deck. Change it or remove it.
bad-id = “{ $id }” cannot be an id. Use up to { $limit } lower-case Latin letters, digits and hyphens.
misplaced-tag = the tag “{ $tag }” means nothing in the deck “{ $deck }”. Remove it.
misplaced-biology = only a sex-and-age card has a sex or an age. To limit who is dealt this card, use only_sex, min_age or max_age.
misplaced-outside = only a profession or a piece of baggage has a line for those left outside. Remove it.
bad-age = “{ $text }” is not an age. Write a whole number from 1 to { $limit }.
crossed-ages = the lowest age, { $low }, is above the highest, { $high }. Swap them.

## TOML

bad-toml = this is not valid TOML. Check the quotes, commas and brackets, and that no key is given twice.
no-format = the format's version is missing. Make the first line: format = { $format }
other-format = the pack is in format { $found }, and this version of the game reads format { $format }. Update the game.
unknown-toml-deck = there is no deck “{ $text }”. Use one of: profession, biology, health, hobby, phobia, baggage, fact,
    character, feature, catastrophe, threat. A trait of your own is written "Superpower (new trait)".
not-a-list = a deck is a list of cards. Start each card with [[{ $key }]].
not-a-card = a card is a table of keys. Write it as {"{"} en = "Surgeon" {"}"}.
unknown-key = there is no key “{ $key }”. Correct its spelling or remove it.
missing-key = “{ $key }” is missing. Add it.
bad-value = “{ $key }” has the wrong kind of value. Text goes in quotes and lists in square brackets; numbers, true and
    false go without quotes.
unknown-toml-tag = there is no tag “{ $text }”. Remove it, or use one of: { -tags }.
bad-toml-sex = “{ $text }” is not understood as a sex. Write "female" or "male".

## A deck and a table

too-few = the deck “{ $deck }” is too small for { $players } players: it has { $has } of the { $needs } cards needed. Add
    cards, or add the pack to the built-in decks instead of replacing them.
too-few-for-family = without its cards for adults, the deck “{ $deck }” is too small for { $players } players: it has
    { $has } of the { $needs } cards needed. Add cards, or turn the family setting off.
too-few-in-own-trait = the trait “{ $deck }” has too few cards for { $players } players: { $has } of the { $needs } needed.
    Add cards, or play without this trait.
too-many-own-traits = a pack can have at most { $limit } traits of its own.
too-many-traits-dealt = a game can have at most { $limit } extra traits. Turn some off.
no-free-profession = every profession has a condition, and Retraining needs one without. Add a profession that suits anyone.
only-births = every threat is a birth, which not every colony can have. Add another threat.

## The command

checked = The pack is good. Cards: { $cards }.
only-adds = It can be added to the built-in decks, but cannot replace them at every table.
exported = Wrote { $file }. Cards: { $cards }.
