### The lobby and the settings.

lobby-standing = Игроков: { $players } из { $most }{ $spectators ->
        [0] {""}
       *[other] {" "}· зрителей: { $spectators }
    }
invite = Позовите друзей
table-code = Код стола
qr-code = QR-код ссылки
invite-warns = Браузер предупредит о сертификате: сервер выписал его себе сам. Друзьям нужно нажать «Дополнительно» или «Подробнее» и перейти на сайт.
invite-local = Эта ссылка откроется только на этом компьютере. Чтобы позвать друзей, подключите его к сети и запустите сервер без флага host.
step-need-players = Не хватает { $count } { $count ->
        [one] игрока
        [few] игроков
       *[other] игроков
    }
step-need-players-hint = Позовите друзей или ботов
step-need-for-seats = В правилах выбрано мест: { $seats }. Игроков нужно больше
step-need-for-traitor = В правилах включён предатель, а с ним играют от пяти
step-start-television = Ведущего слышно только на общем экране
step-sit-down = Хотите сыграть? Займите место
step-sit-down-hint = Иначе останетесь в зрителях
step-start-hint = Без места: { $name }{ $others ->
        [0] {""}
       *[other] {" "}и ещё { $others }
    }
step-start = Все в сборе? Начинайте
step-wait-for-host = Игру начнёт { $name }
step-house-rules-hint = Своих правил сегодня: { $count }. Смотрите «Во что играем».
add-bot = Добавить бота
start = Начать
bot-names = Гайка, Шуруп, Клапан, Тумблер, Искра, Фильтр, Рубильник, Антенна, Вентиль, Лампа, Компас, Заклёпка, Шестерня, Болт, Пружина, Датчик, Батарейка, Насос, Кнопка, Фонарь

settings = Настройки
plan = Во что играем
plan-seats-text = { $seats } на { $players } { $players ->
        [one] игрока
        [few] игроков
       *[other] игроков
    }
plan-leaving = Уходят по раундам
plan-length = Длительность
plan-length-text = { $least }–{ $most } мин
plan-timing-text = Речь { $speech } с · обсуждение { $discussion } с
plan-quick-untimed = Три раунда.
plan-pack = Набор карт
seconds = { $count } с
setting-mode = Режим
setting-speech = Время на речь
setting-discussion = Время на обсуждение
setting-open-votes = Открытое голосование
setting-open-votes-text = Каждый голос виден сразу, и передумать нельзя
setting-justification = Оправдание
setting-justification-text = Лидеры голосования защищаются, потом стол голосует снова
setting-events = События
setting-events-text = Со второго раунда в бункере что-то случается
setting-goals = Тайные цели
setting-goals-text = У каждого свой шанс на ничью
setting-traitor = Предатель
setting-traitor-text = Один игрок хочет гибели колонии. От пяти игроков
setting-family = Для семьи и офиса
setting-family-text = Без тяжёлых диагнозов, взрослых тем и очков за детей
fold-company = Модератор, клуб, зрители
fold-company-text = Для постоянной компании и трансляций
fold-call = Видеосвязь
call-is-off = Звонок выключен
setting-on = Звонок включён
setting-on-text = Выключите, если вы уже в другом звонке
setting-silence-eliminated = Выбывшие молчат
setting-silence-eliminated-text = Их снова слышно в эпилоге
setting-speaker-alone = Не перебивать
setting-speaker-alone-text = Во время речи слышно только выступающего
setting-locked = Закрыть стол
setting-locked-text = Новые гости не войдут даже по ссылке
setting-invitation-on-screen = Приглашение на общем экране
setting-invitation-on-screen-text = QR-код увидят все, кто смотрит экран или трансляцию
setting-one-room = Я в одной комнате с другими
setting-one-room-text = Из всех, кто это включит, звук и микрофон останутся у одного устройства
