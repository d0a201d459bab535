### The lobby's presets, and its cards for the rules and the speaking order.

presets = Готовые настройки
preset-room = В одной комнате
preset-room-text = Телевизор вместо звонка
preset-room-guests = Стол и ведущий — на общем экране, а в телефоне ваша карточка.
preset-party = Корпоратив
preset-party-text = Быстро и без взрослых тем
preset-club = Для опытных
preset-club-text = Выжить труднее
preset-stream = Стрим
preset-stream-text = Ссылка скрыта, никто не перебивает
reset-settings = Сбросить

screen-prompt = Откройте общий экран на телевизоре или на ноутбуке, который видят все.
screen-open = Открыть общий экран
screen-address = Или наберите в браузере телевизора:
screen-is-open = Общий экран открыт. Если он молчит, нажмите на нём любую кнопку.

fold-rules = Правила
fold-rules-text = Таймеры, предатель, карты и свои правила
switched-off = { $setting }: нет
rules-card-clocks = Время
rules-card-cards = Карты
any-length = Или любое время, в секундах
bad-seconds = { $clock }: укажите целое число секунд от { $least } до { $most }.
usual-catastrophe = Случайная
usual-seats = Половина стола
not-on-offer = Нет в выбранных картах
pick-cards_off = Карты действий в игре
pick-extra_traits = Дополнительные черты
too-many-extra-traits = Дополнительных черт может быть не больше { $most }. Сначала уберите одну.
trait-not-on-offer = Черты «{ $trait }» нет в выбранных картах, и её не раздадут.

fold-order = Кто за кем говорит
shuffle-seats = Перемешать места
seat-place = место
seat-up = на место раньше
seat-down = на место позже
