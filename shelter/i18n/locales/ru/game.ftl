### The game's own words. A player's name stays in the nominative, and nothing agrees with their gender.

game-name = Убежище
tagline = Мир погиб. В бункере хватит места лишь половине. Докажите, что без вас не обойтись.

## Traits

trait-profession = Профессия
trait-profession-text = В эпилоге весит больше всего.
trait-biology = Пол и возраст
trait-biology-text = От этого зависит, будут ли у колонии дети. Ни одна карта этого не меняет.
trait-health = Здоровье
trait-health-text = Болезни стоят колонии очков, и тем больше, чем дольше сидеть в бункере.
trait-hobby = Хобби
trait-hobby-text = Полезное хобби заменяет профессию, но даёт вдвое меньше очков.
trait-phobia = Фобия
trait-phobia-text = На счёт не влияет, зато отлично влияет на голосование.
trait-baggage = Багаж
trait-baggage-text = Нужная вещь заменяет специалиста, но даёт вдвое меньше очков.
trait-fact = Факт
trait-fact-text = Опыт из прошлого заменяет профессию, но даёт вдвое меньше очков.

## What the epilogue reads from a card

tag-medicine = медицина
tag-food = еда
tag-repair = ремонт
tag-building = строительство
tag-science = наука
tag-nature = природа
tag-tech = техника
tag-defence = оборона
tag-survival = выживание
tag-morale = боевой дух
tag-teaching = обучение
tag-leadership = руководство
tag-ill = болезнь
tag-grave = тяжёлая болезнь
tag-contagious = заразно
tag-infertile = детей не будет
tag-perfect = идеальное здоровье
tag-pregnant = беременность
tag-hazard = опасность

## Action cards

card-swap_health = Обмен здоровьем
card-swap_health-text = Владелец карты и выбранный игрок меняются здоровьем. Открытое остаётся открытым, закрытое — закрытым.
card-swap_baggage = Обмен багажом
card-swap_baggage-text = Владелец карты и выбранный игрок меняются багажом. Открытое остаётся открытым, закрытое — закрытым.
card-swap_profession = Обмен профессиями
card-swap_profession-text = Владелец карты и выбранный игрок меняются профессиями.
card-swap_fact = Обмен прошлым
card-swap_fact-text = Владелец карты и выбранный игрок меняются фактами. Открытое остаётся открытым, закрытое — закрытым.
card-swap_hobby = Обмен хобби
card-swap_hobby-text = Владелец карты и выбранный игрок меняются хобби. Открытое остаётся открытым, закрытое — закрытым.
card-expose = Разоблачение
card-expose-text = У выбранного игрока открывается случайная закрытая черта.
card-spy = Шпион
card-spy-text = Владелец карты тайно видит все черты выбранного игрока.
card-cure = Чудесное исцеление
card-cure-text = Здоровье выбранного игрока становится идеальным. Можно выбрать и себя.
card-immunity = Иммунитет
card-immunity-text = На ближайшем голосовании против владельца карты голосовать нельзя.
card-double_vote = Двойной голос
card-double_vote-text = На ближайшем голосовании голос владельца карты считается за два.
card-commotion = Суматоха
card-commotion-text = Багаж всех, кто в игре, перемешивается. Со своим не остаётся никто.
card-retraining = Переподготовка
card-retraining-text = Владелец карты получает новую случайную профессию.
card-veto = Вето
card-veto-text = Если ближайшее голосование изгонит владельца карты, изгнание перенесётся на следующий раунд.
card-gag = Кляп
card-gag-text = На ближайшем голосовании голос выбранного игрока не считается.
card-medical_board = Медкомиссия
card-medical_board-text = Здоровье выбранного игрока открывается.
card-candour = Откровенность
card-candour-text = Владелец карты открывает две свои закрытые черты на выбор.
card-eavesdrop = Прослушка
card-eavesdrop-text = Владелец карты тайно узнаёт карту действия выбранного игрока.
card-sabotage = Саботаж
card-sabotage-text = Бункер теряет что-то из своего оснащения. Что именно, решает случай.
card-stash = Тайник
card-stash-text = В бункере находится что-то новое. Что именно, решает случай.
card-extra_time = Лишнее время
card-extra_time-text = Речь владельца карты, текущая или следующая, длится на 30 секунд дольше.

## Round events

event-named = Событие: { $event }
event-blackout = Отключение света
event-blackout-text = В этом раунде на речь даётся 30 секунд.
event-warehouse = Склад
event-warehouse-text = В бункере нашлось кое-что новое.
event-crack = Трещина
event-crack-text = В бункере стало на одно место меньше.
event-compartment = Новый отсек
event-compartment-text = В бункере стало на одно место больше.
event-quarantine = Карантин
event-quarantine-text = В этом раунде все голосуют открыто.
event-medical_check = Медосмотр
event-medical_check-text = У всех, кто в игре, открывается здоровье.
event-search = Обыск
event-search-text = У всех, кто в игре, открывается багаж.
event-jammer = Глушилка
event-jammer-text = В этом раунде карты действий не работают.
event-silence = Затишье
event-silence-text = Ничего не происходит. Пока что.

## Goals

goal-together = Попасть в бункер вдвоём. В паре — { $name }
goal-keep_out = Оставить за дверью одного игрока. Это { $name }
goal-keep_closed = До конца не открывать черту «{ $trait }»
goal-thrive = Колония должна процветать, и неважно, кто внутри
goal-traitor = Колония должна погибнуть

## Phases, modes and verdicts

phase-intro = Катастрофа
phase-speech = Речь
phase-discussion = Обсуждение
phase-vote = Голосование
phase-justification = Оправдание
phase-final-vote = Решающее голосование
phase-last-word = Последнее слово
phase-epilogue = Эпилог
mode-classic = Классика
mode-classic-text = Пять раундов: времени хватит и на интриги.
mode-quick = Быстрая
mode-quick-text = Три раунда, речь 30 секунд, обсуждение минута.
mode-hardcore = Хардкор
mode-hardcore-text = Без карт действий. Со второго раунда уходят по двое.
verdict-thrives = Колония процветает
verdict-barely = Колония едва выживает
verdict-dies = Колония погибает
fate-thrives = Процветание
fate-barely = Едва выживет
fate-dies = Гибель

## The bunker

bunker-seats = Мест в бункере
bunker-seats-text = { $seats } на { $players } { $players ->
        [one] человека
        [few] человека
       *[other] человек
    }
bunker-term = Сидеть внутри
bunker-needs = Без этого не выжить
bunker-traitor = Среди вас предатель
term-months = { $count } { $count ->
        [one] месяц
        [few] месяца
       *[other] месяцев
    }
term-years = { $count } { $count ->
        [one] год
        [few] года
       *[other] лет
    }
