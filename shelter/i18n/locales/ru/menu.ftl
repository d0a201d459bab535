### The menu and the host's tools.

menu-title = Меню
sound = Звук
people = За столом
audience = Смотрят: { $names }
audience-none = Зрителей нет
room-device-mine = Звук и микрофон комнаты — на вашем устройстве. Положите его в середину.
room-device = Вас слышат через устройство, с которого играет { $name }. Ваше молчит.
this-device = Это устройство
last-game-notes = Мои заметки с прошлой игры
no-notes = С той игры у вас нет заметок.
transfer = Играть с другого устройства
transfer-offered = Откройте ссылку на другом устройстве. Она сработает один раз и живёт { $minutes } { $minutes ->
        [one] минуту
        [few] минуты
       *[other] минут
    }. Никому её не давайте: она откроет ваши тайны.
leave = Уйти из-за стола
ask-leave = Уйти из-за стола?
ask-leave-locked = Стол закрыт: вернуться получится, только когда хозяин его откроет.
you-left-locked = Вы ушли из-за стола. Он закрыт: чтобы вернуться, попросите хозяина открыть его.
leave-to-bot = Пусть доиграет бот
leave-out = Выбыть из игры
stand-up = Только смотреть

pause = Пауза
stopped-empty = Ждём игроков
stopped-empty-hint = Никого из игроков нет на связи. Игра продолжится, когда кто-нибудь вернётся
resume = Продолжить
add-time = +{ $seconds } секунд
skip-phase = Пропустить этап
skip-line = Прервать ведущего
host-table = Стол
renew-invitation = Сменить ссылку
renew = Сменить
ask-renew = Сменить ссылку и код?
ask-renew-hint = Старые перестанут работать. Те, кто за столом, останутся.
end-game = Прервать игру
ask-end = Прервать игру для всех?
ask-end-hint = Эпилога не будет, все вернутся к выбору настроек.

mute-person = Выключить звук
unmute-person = Вернуть звук
remove-bot = Убрать бота
clear-seat = Освободить место
hand-over = Передать стол
ask-hand-over = Столом будет управлять { $name }?
ask-hand-over-hint = Кнопки хозяина у вас пропадут.
replace-with-bot = Заменить ботом
ask-replace-with-bot = { $name }: заменить ботом?
ask-replace-with-bot-hint = Игрок станет зрителем и сможет вернуться на своё место.
remove = Удалить
ask-remove = { $name }: удалить из-за стола?
ask-remove-hint = Вернуться будет нельзя.
remove-to-bot = Удалить, оставив бота
ask-remove-to-bot = { $name }: удалить из-за стола?
ask-remove-to-bot-hint = Вернуться будет нельзя. Партию доиграет бот.
remove-out = Удалить из игры
ask-remove-out = { $name }: удалить из игры?
ask-remove-out-hint = Все черты откроются, и вернуться будет нельзя.
hand-seat = Посадить на пустое место
ask-hand-seat = Чьё место отдать?
ask-hand-seat-hint = Вместе с ним перейдут все его тайны. Об этом узнает весь стол.
