## Why a line is not a card. Like the warnings and the questions, each follows its place and a colon.

read-line-heading = заголовок.
read-line-header = шапка таблицы.
read-line-title = название.
read-skip-repeat = такая карта в колоде уже есть.
read-skip-empty = карты здесь нет.
read-skip-markup = только оформление.
read-skip-total = итог под списком.
read-skip-note = примечание или описание, а не карта.
read-skip-note-sheet = это лист с заметками.
read-skip-hidden-sheet = скрытый лист. Чтобы он читался, сделайте его видимым.
read-skip-file = это не файл с картами.
read-skip-field = поле «{ $key }» в карту не входит.
read-skip-numbers = поле «{ $key }» в карту не входит, ни здесь, ни дальше.
read-skip-unanswered = пропущено, пока вы не скажете, из какой это колоды.
read-skip-unwanted = пропущено по вашему выбору.

## Guesses to look over

read-warn-name-taken = «{ $text }» понято как колода «{ $deck }».
read-warn-tag-taken = «{ $text }» понято как тег «{ $tag }».
read-warn-begins-with-deck = «{ $text }» понято как одна карта колоды, названной выше. Если она из колоды, с которой начинается строка, поставьте после названия двоеточие.
read-warn-taken-as-card = «{ $text }» понято как карта, хотя так называется и колода. Если это заголовок, поставьте после
    него двоеточие.
read-warn-taken-as-heading = «{ $text }» понято как заголовок. Если это карта, укажите перед ней колоду, например
    «Хобби: Биология».
read-warn-stands-out = «{ $text }» понято как карта. Если это заголовок, поставьте после него двоеточие, а если название —
    уберите его.
read-warn-title = «{ $text }» понято как название. Если это карта, перенесите её под заголовок.
read-warn-split = «{ $text }» понято как список. Карт в нём: { $count }. Если это одна карта, возьмите её в кавычки.
read-warn-not-split = «{ $text }» понято как одна карта. Если их несколько, напишите каждую с новой строки.
read-warn-bare-age = «{ $text }» — это только возраст. Пол и возраст игрок получает одной картой, поэтому пишите их
    вместе: «Женщина, 34 года».
read-warn-sheet-goes-on = у него нет шапки, и он прочитан как продолжение листа «{ $text }».
read-warn-pictures = картинки и надписи на них не читаются.
read-warn-formulas = у некоторых формул нет значения, и они прочитаны как пустые. Исправьте их и сохраните книгу заново.
read-warn-no-story = у карты «{ $text }» нет истории, поэтому взята общая.
read-warn-no-title = у истории нет названия, поэтому взяты её первые слова: «{ $text }».
read-warn-new-trait = «{ $text }» — новая черта. Включается среди дополнительных черт стола.

## Questions, and the answers that are neither a deck nor a tag

read-ask-file = из какой колоды эти карты?
read-ask-lines = из какой колоды строки, где она не указана?
read-ask-sheet = какая колода на этом листе?
read-ask-column = что в столбце «{ $text }»?
read-ask-heading = «{ $text }» похоже на заголовок, но такой колоды нет. Что под ним?
read-ask-label = колоды «{ $text }» нет. Что это за карты?
read-ask-key = колоды «{ $text }» нет. Что это за карты?
read-ask-tag = в этой колоде нет тега «{ $text }». Какой имелся в виду?
read-ask-length = текст «{ $text }» слишком длинный: знаков в нём { $length }, а можно { $limit }. Как его сократить?
read-answer-new-trait = Новая черта
read-answer-as-text = Просто текст карты
read-answer-nothing = Ничего: пропустить

## For a catastrophe or a threat whose author did not write them. They must fit any story.

read-default-catastrophe = Больше в новостях ничего сказать не успели. Эфир оборвался, и завыли сирены.
read-default-threat = Беда приходит без предупреждения, и справляться надо тем, что есть.
read-default-thrives = Однажды дверь открывается, и выясняется, что худшее позади. Вам хватает сил, припасов и терпения друг
    к другу, чтобы начать заново. Первую улицу называют Бункерной.
read-default-barely = Вы выходите наружу, щурясь, пошатываясь и не разговаривая друг с другом. Мир выглядит неважно, вы
    тоже. И всё-таки к вечеру кто-то разводит костёр.
read-default-dies = Бункер оказывается прочнее своих жильцов. Однажды гаснет свет, и никто не встаёт проверить пробки.
    Дверь так и остаётся закрытой.
read-default-won = Находится тот, кто точно знает, что делать. К утру опасность позади, а рассказ о ней уже обрастает
    подробностями.
read-default-lost = Что делать, не знает никто, поэтому каждый делает своё. Урок обходится колонии дорого.

## The command

read-report-lines = Не карты:
read-report-warnings = Проверьте:
read-report-questions = Вопросы:
read-report-answer = ответ: --answer
read-report-cards = карт: { $count }
read-report-suggested = предложено
read-report-open = Прочитано карт: { $cards }. Вопросов без ответа: { $questions }; то, чего они касаются, пропущено.
read-bad-answer = вопроса «{ $key }» с ответом «{ $text }» нет. Запустите проверку без него, чтобы увидеть все вопросы.
