### House rules. The ids follow the names in rules/house_rules.py.

house-rules = Свои правила
house-rules-text = Любое из них хозяин стола может включить перед игрой. Поначалу все выключены.
house-no_clocks = Без таймеров
house-no_clocks-text = Речь заканчивает сам выступающий, а обсуждение и голосование идут, пока не ответят все. Хозяин стола всегда может двинуть игру дальше.
house-intro = Вступление
house-intro-text = Сколько даётся на знакомство с катастрофой: от { $least } до { $most } секунд.
house-speech = Речь
house-speech-text = Сколько говорит каждый: от { $least } до { $most } секунд. В «Быстрой» не меняется.
house-discussion = Обсуждение
house-discussion-text = Сколько спорит весь стол: от { $least } до { $most } секунд. В «Быстрой» не меняется.
house-vote = Голосование
house-vote-text = Сколько идёт голосование: от { $least } до { $most } секунд.
house-defence = Оправдание
house-defence-text = Сколько защищается каждый из лидеров голосования: от { $least } до { $most } секунд.
house-final_vote = Решающее голосование
house-final_vote-text = Сколько стол выбирает между лидерами: от { $least } до { $most } секунд.
house-last_word = Последнее слово
house-last_word-text = Сколько говорит уходящий: от { $least } до { $most } секунд.
house-catastrophe = Катастрофа на выбор
house-catastrophe-text = Катастрофу выбирает хозяин стола, а не случай.
house-seats = Мест в бункере
house-seats-text = Не половина стола, а сколько угодно: от двух, лишь бы меньше, чем игроков.
house-order = Порядок речей
house-order-text = По кругу, всегда с первого места, туда и обратно или каждый раунд вразнобой.
house-order-rotating = По кругу
house-order-rotating-text = Начинает случайный игрок, а каждый новый раунд — следующий за ним.
house-order-fixed = С первого места
house-order-fixed-text = Каждый раунд по местам, начиная с первого.
house-order-alternating = Туда и обратно
house-order-alternating-text = От первого места к последнему, а в следующем раунде наоборот.
house-order-shuffled = Вразнобой
house-order-shuffled-text = В каждом раунде новый случайный порядок.
house-cards_off = Убранные карты действий
house-cards_off-text = Карты, которые убрал хозяин стола, не раздаются. Если остальных мало, они повторяются.
house-two_cards = По две карты действий
house-two_cards-text = Каждая играется отдельно. Карты повторяются, только если их не хватает.
house-extra_traits = Дополнительные черты
house-extra_traits-text = Характер, второй багаж или черты из своего набора. Их раздают и открывают, как остальные, а раундов больше не становится.
house-any_first_trait = Любая черта в первом раунде
house-any_first_trait-text = Профессии не открываются сами: каждый выбирает, что показать.
house-last_out_votes = Голос из-за двери
house-last_out_votes-text = Последний выбывший голосует, пока не выбудет следующий.
house-harsh = Суровый мир
house-harsh-text = Колонии нужно больше очков. Даже собранная с умом, она процветает реже чем в половине игр.
house-audience_vote = Голос зрителей
house-audience_vote-text = Опрос зрителей засчитывается как один голос против его лидера. Ничья не считается.

## Where action cards repeat

refusal-already-in-force = На ближайшем голосовании это и так действует. Приберегите карту.
refusal-nobody-left-to-name = С ещё одним иммунитетом столу будет не из кого выбирать. Приберегите карту.
refusal-nothing-to-find = Для бункера больше нечего найти.

## At the table

tagline-at-table = Мир погиб. В бункере хватит места не всем. Докажите, что без вас не обойтись.
move-on = Не ждать
move-on-intro = Начать первый раунд?
move-on-speech = Прервать эту речь?
move-on-discussion = Закончить обсуждение?
move-on-vote = Подсчитать уже отданные голоса?
move-on-awaited = Стол ждёт: { $names }
move-on-confirm = Идём дальше
pick-card = Какую карту сыграть?
step-out-with-vote = Вы снаружи, но голос за вами
badge-keeps-vote = голосует
voter-audience = зрители
epilogue-audience = Зрители
chart-row-audience = Зрители голосуют против: { $targets }

## The presenter. Each line of a message is one way to say it.

presenter-house-rules = Сегодня свои правила: { $rules }.
presenter-outside-voter =
    { $name } тоже голосует, из-за двери.
    { $name } снаружи, но с правом голоса.
presenter-audience =
    Выбор зрителей: { $name }.
    Зрители оставили бы за дверью одного игрока. Это { $name }.
