### The editor of packs. Every message that starts with pack-ui- is sent to the browser, and takes no arguments.

## A new pack, and an import

pack-ui-new = Новый набор
pack-ui-from-nothing = Написать
pack-ui-from-ours = Копия наших
pack-ui-default-name = Наши карты
pack-ui-copy-name = Встроенные, по-нашему
pack-ui-from-list = Из списка
pack-ui-deck = Колода
pack-ui-new-trait = Новая черта…
pack-ui-trait-name = Название черты
pack-ui-trait-hint = Нужно по карте на игрока. Включается среди дополнительных черт стола.
pack-ui-deck-in-text = Указана в строках
pack-ui-lines = Вставьте список, по карте в строке
pack-ui-lines-example =
    Профессия: Скрам-мастер
    Багаж: Кружка начальника
    Хобби: Хлеб на закваске #еда
pack-ui-files-hint = Таблицы, документы, текст или JSON: один файл, несколько или ZIP.
pack-ui-files-again = Ответы и теги сохранятся, если снова выбрать эти файлы:
pack-ui-check = Проверить
pack-ui-upload = Файлы
pack-ui-starters = Таблица, с которой можно начать
pack-ui-reading = Читаем карты…
pack-ui-not-opened = Файл не открылся. Если он в облаке, сначала скачайте его на это устройство.
pack-ui-questions = Вопросы
pack-ui-unanswered = Пока без ответа
pack-ui-left-out = Без текста карта в набор не войдёт
pack-ui-whole-text = Вернуть весь текст
pack-ui-apply = Применить ответы
pack-ui-faults = Не удалось прочитать
pack-ui-warnings = Стоит проверить
pack-ui-other-lines = Не стали картами
pack-ui-some-left-out = То, что осталось без ответа или не прочиталось, в набор не войдёт.
pack-ui-tags-hint = По тегам считается, чем карта полезна колонии. Пунктирные подобрали мы: нажмите на карту, чтобы их поменять.
pack-ui-name = Название набора
pack-ui-keep = Сохранить
pack-ui-back = Назад

## Lists of cards

pack-ui-search = Поиск
pack-ui-all-decks = Все колоды
pack-ui-nothing-found = Таких карт нет.
pack-ui-show-more = Показать ещё
pack-ui-suggested = подобраны
pack-ui-age = возраст
pack-ui-female = женский
pack-ui-male = мужской
pack-ui-only-female = только женщинам
pack-ui-only-male = только мужчинам
pack-ui-never-with = Не раздавать вместе с
pack-ui-mature-short = 18+

## The editor

pack-ui-editor = Редактор набора
pack-ui-tab-cards = Карты
pack-ui-tab-built-in = Встроенные
pack-ui-tab-settings = Набор
pack-ui-empty = Карт пока нет. Напишите первую или добавьте список. Чего нет в наборе, то раздаётся из встроенных колод.
pack-ui-unfinished = Ещё не сохранено
pack-ui-new-card = Новая карта
pack-ui-undo = Вернуть
pack-ui-undone = Последнее изменение отменено.
pack-ui-added = Добавлено:
pack-ui-saved = Сохранено:
pack-ui-deleted = Карта удалена. Её можно вернуть.
pack-ui-already-here = Такая карта в наборе уже есть.
pack-ui-added-count = Добавлено карт:
pack-ui-repeat-count = уже было:
pack-ui-tagged-count = Карт с новыми тегами:
pack-ui-built-in-hint = Выключенная карта не раздаётся за столами, где играют с этим набором.
pack-ui-only-off = Только выключенные
pack-ui-own-copy = в наборе своя
pack-ui-suggest-all = Подобрать теги, где их нет
pack-ui-download = Скачать таблицей
pack-ui-sharing = Поделиться
pack-ui-sharing-hint = По ссылке можно забрать себе копию набора, каким он будет в тот момент. Ваш набор от этого не меняется.
pack-ui-share = Создать ссылку
pack-ui-unshare = Отозвать ссылку
pack-ui-deleting = Удаление
pack-ui-delete-pack = Удалить набор
pack-ui-ask-delete = Набор и ссылка на него пропадут насовсем. В уже начатых играх карты останутся.

## One card

pack-ui-language = Язык
pack-ui-text = Текст карты
pack-ui-title = Название
pack-ui-story = История
pack-ui-effect = Что она делает
pack-ui-action-text = Текст карты
pack-ui-tags = Теги
pack-ui-tags-catastrophe = Какие навыки понадобятся
pack-ui-tags-threat = Какие навыки от неё спасают
pack-ui-mature = Не для семейного стола
pack-ui-birth = Только если у выживших может быть ребёнок
pack-ui-endings = Концовки
pack-ui-endings-hint = Если оставить пустыми, прозвучат общие.
pack-ui-lines-and-conditions = Строки для истории и условия
pack-ui-lines-hint = Они могут прозвучать в эпилоге. Вместо имени владельца пишите {"{"}name{"}"}.
pack-ui-field-inside = В бункере
pack-ui-field-outside = Если владелец остался снаружи
pack-ui-field-thrives = Колония процветает
pack-ui-field-barely = Еле выживает
pack-ui-field-dies = Гибнет
pack-ui-field-won = С угрозой справились
pack-ui-field-lost = Не справились
pack-ui-field-sex = Пол
pack-ui-field-age = Возраст
pack-ui-field-min_age = Возраст от
pack-ui-field-max_age = Возраст до
pack-ui-field-only_sex = Только для пола
pack-ui-add = Добавить
pack-ui-save = Сохранить
pack-ui-discard = Отмена
pack-ui-delete = Удалить

## Said by the server

name-action = Карта действия
editor-samples = Карт: { $count }. { $cards }
editor-sheet-actions = Карты действий
editor-sheet-off = Выключенные
editor-line-switched-off = встроенная карта, которую набор выключает.
editor-line-not-built-in = встроенной карты с таким ключом нет, выключать нечего.
editor-unknown-effect = действия «{ $text }» нет. Напишите «table» или выберите действие в редакторе.
editor-action-without-text = стол должен знать, что делать. Напишите текст карты.
editor-trait-without-name = назовите новую черту, например «Суперсила».
editor-title-and-story = нужны название и история.
editor-not-english = «{ $text }» стоит на месте английского текста. Переведите его или оставьте поле пустым.
editor-same-text = «{ $text }» в этой колоде уже есть.
editor-conflict = эту карту уже изменили в другой вкладке, теперь это «{ $text }». Нажмите ещё раз, чтобы осталось по-вашему.
editor-too-much-text = в наборе может быть не больше { $limit } знаков. Сократите истории или начните другой набор.
too-few-actions = карт действий не хватает: игроков { $players }, а карт { $has }. Включите выключенные, допишите свои или
    дополните встроенные колоды вместо замены.
editor-gone = Этот набор удалён.
editor-link-withdrawn = По этой ссылке набора больше нет. Попросите у владельца новую.
editor-not-admitted = На этом сервере наборы хранят те, кто может создавать столы, или хозяин стола, пока игра не началась.

## The effects of own action cards that the game only announces

card-table = Выполняет сам стол
card-table-text = Игра зачитывает карту, а игроки делают, что в ней сказано.
card-table_on_player = Выполняет стол, с выбором игрока
card-table_on_player-text = Владелец карты выбирает игрока. Игра зачитывает карту, а игроки делают, что в ней сказано.
