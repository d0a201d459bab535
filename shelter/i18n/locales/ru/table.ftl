### The table during a game. A player's name stays in the nominative, and nothing agrees with their gender.

players = Игроки
time-left = Осталось времени
round-standing = Раунд { $number } из { $rounds } · { $leaving ->
        [0] никто не уходит
        [one] уходит { $leaving }
        [few] уходят { $leaving }
       *[other] уходят { $leaving }
    }
round-standing-later = Раунд { $number } из { $rounds }{ $leaving ->
        [0] {""}
        [one] {" "}· уходит ещё { $leaving }
        [few] {" "}· уходят ещё { $leaving }
       *[other] {" "}· уходят ещё { $leaving }
    }
about = Катастрофа и бункер
tab-card = Карточка
tab-compare = Сравнить
tab-log = Журнал
tab-menu = Меню
you-left = Вас больше нет за этим столом. Чтобы вернуться, обновите страницу.

## Tiles

badge-you = вы
badge-host = хозяин стола
badge-bot = бот
badge-muted = без звука
badge-offline = нет связи
badge-away = нет на месте
badge-out = снаружи
badge-quit = вне игры
badge-inside = в бункере
badge-next = на очереди
badge-suspect = под угрозой
badge-ready = готово
badge-voted = голос отдан
badge-immunity = иммунитет
badge-veto = вето
badge-double-vote = голос ×2
badge-gag = кляп
badge-extra-time = +30 с

## My card and the comparison

my-card = Моя карточка
fold = Спрятать
unfold = Показать
my-trait-open = { $trait } · видят все
my-trait-closed = { $trait }
my-trait-counts = Идёт в зачёт: { $tags }.
my-action = Карта «{ $card }»
my-action-played = Сыграна карта «{ $card }»
my-action-text = Играется один раз, во время любой речи или обсуждения. Когда её можно сыграть, внизу появляется кнопка.
my-action-spent-text = Карта играется один раз. Что она сделала, записано в журнале.
my-goal = Тайная цель
my-goal-text = Если вы проиграете, выполненная цель даст ничью.
my-traitor = Вы — предатель
my-traitor-text = Вы побеждаете, только если колония гибнет. Оставляйте полезных снаружи; изнутри вы навредите ещё сильнее.
learned-hand = Донесение шпиона: { $name }
learned-action = { $name } держит карту «{ $card }»
compare-title = Кто есть кто
compare-by = Сравнить по одной черте
compare-all = Все открытые черты. Нажмите на значок, чтобы оставить одну.
my-note = Заметка, видна только вам
note-kept = Сервер сейчас не может сохранить заметку. Она останется на этой странице и сохранится, как только получится.

## What to do now

action-bar = Ваш ход
step-intro = Вот что случилось
step-intro-hint = Прочтите и загляните в свою карточку
ready-intro = Понятно
step-waiting = Ждём остальных
progress-ready = Готовы { $done } из { $of }
progress-voted = Голосов: { $done } из { $of }
step-reveal = Ваш ход: откройте одну черту
step-reveal-hint = Не выберете — откроется случайная
step-speech = Ваше слово
step-speech-hint = Объясните, чем вы полезны бункеру
step-first-speech-hint = { $profession }. Чем это поможет выжить?
step-justification = Оправдывайтесь
step-justification-hint = Сейчас будет решающее голосование
step-last-word = Ваше последнее слово
step-last-word-hint = Вы остаётесь снаружи, все черты открыты
finish-speech = Закончить
step-listen = Говорит { $name }
step-next = Следующий ход ваш
step-discussion = Кто здесь лишний?
step-discussion-hint = Говорят все. Потом голосование
ready-discussion = К голосованию
step-discussion-no-vote = Расспросите друг друга
step-discussion-no-vote-hint = В этом раунде голосования нет
ready-discussion-no-vote = Дальше
step-vote = Кто останется снаружи?
step-final-vote = Решающий голос: кто уходит?
step-gagged-hint = У вас кляп: этот голос не засчитают
step-vote-hint = Голос тайный до подсчёта
step-open-vote-hint = Голос увидят сразу, и изменить его нельзя
confirm-vote = Снаружи остаётся { $name }?
cast-vote = Голосовать
step-voted = Ваш выбор: { $name }
change-vote = Изменить
step-paused = Игра на паузе
step-away = Вы пропустили два хода
step-away-hint = Стол вас больше не ждёт
come-back = Я здесь
step-over = Двери закрыты
step-over-hint = Оставайтесь: реванш будет по этой же ссылке
rematch = Реванш
play-card = Сыграть карту
play-it = Сыграть
pick-target = { $card }: выберите игрока
pick-traits = { $card }: выберите { $count ->
        [one] черту
       *[other] две черты
    }

## On the sidelines

step-watching = Вы смотрите игру
step-out = Вы снаружи
step-predict-hint = Сделайте прогноз: итоги будут в эпилоге
predict-next-out = Кто уйдёт?
predict-fate = Выживут?
ask-next-out = Кто уйдёт следующим?
ask-fate = Что ждёт колонию?
guess-next-out = Уйдёт { $name }
guess-fate = Колония: { $verdict }
take-over = Играть за бота
ask-seat = За кого будете играть?
reactions = Реакции

## The shared screen

shared-screen = Общий экран для ТВ
screen-sound = Звук
screen-full = На весь экран
screen-how-to-invite = Хозяин стола может показать здесь QR-код: Меню → Приглашение на общем экране.
screen-join = Наведите камеру, чтобы войти
screen-link-renewed = У стола новая ссылка. Откройте общий экран заново из меню стола.
