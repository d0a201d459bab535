### Clubs.

clubs = Мои клубы
clubs-text = Клуб — это одна постоянная ссылка для вашей компании. Она ведёт за сегодняшний стол и хранит таблицу результатов.
clubs-signed-out = Здесь будут ваши клубы. Сначала назовите своё имя на главной.
club-name = Название клуба
club-found = Основать клуб
club-first-name = Наш клуб
club-page = Клуб и его таблица
club-full = В клубе уже { $most } участников. Новички могут играть, но в таблицу не попадут.
club-link = Ссылка клуба
club-link-text = Отправьте её один раз и закрепите в чате. С ней можно прийти за любой стол клуба и посмотреть таблицу.
club-link-shared = Она работает, пока игра запущена на этом компьютере. Если адрес игры сменится, отправьте ссылку заново; таблица сохранится.
access-code-first = Чтобы создавать здесь столы, нужен код. Сначала создайте стол на главной и введите код там.

tonight-none = Сегодня стола пока нет
tonight-none-text = Когда хозяин его откроет, он появится здесь сам.
tonight-none-own = Откройте стол, и ссылка клуба приведёт к нему.
tonight-open = Стол открыт
tonight-under-way = Игра уже идёт
tonight-text = Хозяин стола: { $name } · За столом: { $count }
tonight-join = За стол
tonight-create = Открыть стол
tonight-anew = Открыть другой стол

club-standings = Таблица
club-seasons = Сезоны
club-season = Сезон { $number }
club-all-time = За всё время
club-games = { $count ->
        [0] Ещё не доиграно ни одной игры.
        [one] { $count } игра. Места — по победам, затем по следующим столбцам.
        [few] { $count } игры. Места — по победам, затем по следующим столбцам.
       *[other] { $count } игр. Места — по победам, затем по следующим столбцам.
    }
club-place = Место
club-player = Игрок
club-played = Игры
club-won = Победы
club-survived = В бункере
club-goals-met = Цели
club-predictions = Прогнозы
club-guessed-right = Верные прогнозы
club-guessed = Все прогнозы
club-export = Скачать для Excel

club-tools = Управление клубом
club-members = Участники
club-members-text = Все, кто приходил за столы клуба.
club-member-removed = Вход закрыт
club-member-counts-as = В таблице как { $name }
club-merge = Тот же человек, что и…
club-merge-question = { $name } — тот же человек, что и…
club-merge-text = Для тех, кто заходил из другого браузера. Прошлые и будущие результаты сложатся в одну строку. Это можно отменить.
club-split = Считать отдельно
club-remove = Закрыть вход в клуб
club-readmit = Вернуть в клуб
club-rename = Сменить название
club-new-season = Новый сезон
club-new-season-question = Начать новый сезон?
club-new-season-text = Счёт пойдёт с нуля, а прежняя таблица сохранится. Начатая игра войдёт в новый сезон.
club-renew = Сменить ссылку
club-renew-question = Сменить ссылку клуба?
club-renew-text = Старая перестанет работать. Участники найдут клуб на главной, в «Моих клубах».
club-disband = Удалить клуб
club-disband-question = Удалить клуб навсегда?
club-disband-text = Ссылка и таблицы всех сезонов исчезнут у всех.

setting-club = Клубная игра
setting-club-text = Ссылка клуба ведёт сюда, а результаты идут в его таблицу
plan-club-text = Ваше имя и результат попадут в таблицу клуба
ask-found-club = Основать клуб?
ask-which-club = Какой клуб играет?

refusal-unknown-club = По этой ссылке клуба нет. Возможно, ссылку сменили или клуб удалили. Спросите у хозяина.
refusal-removed-from-club = Вход в этот клуб вам закрыт. Вернуть вас может его владелец.
refusal-too-many-clubs = Своих клубов может быть не больше { $most }. Удалите ненужный.
refusal-season-empty = В этом сезоне ещё не доиграно ни одной игры.
refusal-too-many-seasons = Сезонов может быть не больше { $most }.
