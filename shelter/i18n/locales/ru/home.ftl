### The pages around a table: home, joining and errors.

offline = Нет связи с сервером. Подключаемся снова, место остаётся за вами.
close = Закрыть
cancel = Отмена
go-home = На главную
share-send = Отправить
share-copy = Копировать
share-copied = Скопировано
share-title = Сыграем в «Убежище»?
problem-title = Дверь не открылась
problem-not-found = Такой страницы нет. Проверьте ссылку или попросите новую.
problem-ours = На сервере что-то сломалось. Обновите страницу: игра сохранена.

your-name = Ваше имя
sign-in = Войти
hello = Привет, { $name }!
change-name = Сменить имя
create-table = Создать стол
join-code = Код стола
join = Найти
home-deal = Семь тайн
home-deal-text = Профессия, здоровье, багаж, прошлое. Их знаете только вы.
home-argue = Спор лицом к лицу
home-argue-text = Открывайте по черте за раунд и убеждайте. Видеосвязь уже встроена.
home-vote = Голосование
home-vote-text = От 4 до 20 игроков, и половина останется снаружи.
home-end = Эпилог
home-end-text = Двери закрываются, и вы узнаёте, выжила ли колония.

take-seat = Занять место
watch = Смотреть
join-invites = { $name } зовёт вас в бункер. За столом уже { $seated } { $seated ->
        [one] игрок
        [few] игрока
       *[other] игроков
    }.
join-empty = За этим столом пока никого.
join-under-way = Игра уже идёт. Можно смотреть, сменить бота или сыграть в следующей.
join-full = Все места заняты. Можно смотреть и занять место, когда оно освободится.
