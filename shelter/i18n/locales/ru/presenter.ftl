### What the presenter says. Each line of a message is one way to say it.
### A name stays in the nominative, with verbs in the present or the future, which have no gender.
### Digits are spoken in agreement with the next word. A stress mark (U+0301) is heard and not shown.

presenter-volume = Громкость
presenter-lobby = Добро пожаловать в убежище. Внутрь попадут не все.
presenter-nameless = Игрок номер { $number }
presenter-namesake = { $name }, игрок номер { $number }
presenter-and = { $first } и { $last }
presenter-or = { $first } или { $last }

## Signs and units beside a number

presenter-minus = минус { $number }
presenter-unit-percent = { $number } { $count ->
        [one] процент
        [few] процента
       *[other] процентов
    }
presenter-unit-degrees = { $number } { $count ->
        [one] градус
        [few] градуса
       *[other] градусов
    }
presenter-unit-mm = { $number } { $count ->
        [one] миллиметр
        [few] миллиметра
       *[other] миллиметров
    }
presenter-unit-cm = { $number } { $count ->
        [one] сантиметр
        [few] сантиметра
       *[other] сантиметров
    }
presenter-unit-km = { $number } { $count ->
        [one] километр
        [few] километра
       *[other] километров
    }
presenter-unit-kg = { $number } { $count ->
        [one] килограмм
        [few] килограмма
       *[other] килограммов
    }

## The catastrophe and the bunker

presenter-intro =
    Внимание, говорит убежище. Наверху катастрофа: { $title }.
    Плохие новости. Конец света наступил: { $title }.
    Это не учебная тревога. Наша катастрофа: { $title }.
presenter-people = { $players } { $players ->
        [few] человека
       *[other] человек
    }
presenter-places = { $seats } { $seats ->
        [one] место
        [few] ме́ста
       *[other] мест
    }
presenter-seats =
    У входа { presenter-people }, а в бункере { presenter-places }.
    Вас { presenter-people }, а внутри только { presenter-places }.
presenter-months = { $count ->
        [6] полгода
        [18] полтора го́да
        [one] { $count } месяц
        [few] { $count } месяца
       *[other] { $count } месяцев
    }
presenter-years = { $count } { $count ->
        [one] год
        [few] го́да
       *[other] лет
    }
presenter-term =
    Сидеть взаперти придётся { $term }.
    Дверь откроется только через { $term }.
presenter-first-feature =
    В бункере есть: { $feature }.
    К вашим услугам: { $feature }.
presenter-next-feature =
    А ещё: { $feature }.
    Кроме того: { $feature }.
presenter-ready =
    Изучите свои карты, и начнём.
    Загляните в свои карты. Скоро начинаем.

## A round

presenter-round =
    Раунд { $number }.
    Начинаем раунд { $number }.
presenter-last-round =
    Последний раунд.
    Начинается последний раунд.
presenter-event =
    Событие: { $event }.
    Внимание: { $event }.
presenter-event-blackout = Говорим по тридцать секунд.
presenter-event-warehouse = Посмотрим, что там.
presenter-event-crack = Одним местом меньше.
presenter-event-compartment = Одним местом больше.
presenter-event-quarantine = Голосовать будем открыто.
presenter-event-medical_check = Здоровье открыто у всех.
presenter-event-search = Багаж открыт у всех.
presenter-event-jammer = Карты действий не работают.
presenter-event-silence = Ничего не происходит.
presenter-leaving = { $count ->
        [1] уйдёт один из вас
        [2] уйдут двое
        [3] уйдут трое
        [4] уйдут четверо
       *[other] уйдут { $count } человек
    }
presenter-quota =
    В этом раунде { presenter-leaving }.
    На этот раз { presenter-leaving }.
presenter-no-quota =
    Пока без голосования.
    Пока никто не уходит.
presenter-speech =
    Говорит { $name }.
    { $name }, вам слово.
    Выступает { $name }.
    { $name }, ваша очередь.
    Слово берёт { $name }.
    { $name }, слушаем вас.
    { $name }, убедите нас.
presenter-by-chance =
    Открываем наугад.
    Пусть выберет случай.
presenter-opened = { $trait }.
presenter-opened-card = { $card }.
presenter-trait = { $name }, { $trait }: { $card }.
presenter-discussion =
    Общее обсуждение. Говорить могут все.
    Время спорить. Кто нужен бункеру?
    Обсуждаем. Без кого можно обойтись?
presenter-interjection =
    Минуточку!
    А вот и сюрприз.
    Прошу внимания!
presenter-card =
    { $name } играет карту «{ $card }».
    { $name } достаёт карту «{ $card }».
    { $name } пускает в ход карту «{ $card }».
presenter-target = Цель — { $name }.
presenter-feature-gained =
    Новое в бункере: { $feature }.
    У нас находка: { $feature }.
presenter-feature-lost =
    У бункера потеря: { $feature }.
    Вычёркиваем из списка: { $feature }.

## An elimination

presenter-vote =
    Голосование. Кто останется снаружи?
    Пора голосовать. Кому не хватит ме́ста?
    Голосуем. Выберите, кто уйдёт.
presenter-open-vote =
    Открытое голосование. Кто останется снаружи?
    Голосуем открыто. Передумать будет нельзя.
presenter-final-vote =
    Решающее голосование. { $names }?
    Голосуем окончательно. Кто уйдёт: { $names }?
presenter-counted =
    Подводим итоги.
    Считаем голоса́.
presenter-votes = { $count } { $count ->
        [one] голос
        [few] го́лоса
       *[other] голосов
    }
presenter-leader =
    { $name } получает { presenter-votes } против.
    { $name } набирает { presenter-votes } против.
presenter-level =
    Голоса́ разделились.
    У лидеров поровну голосов.
presenter-no-votes = Ни одного го́лоса.
presenter-suspects =
    Под подозрением { $names }.
    Под угрозой { $names }.
presenter-by-lot = По жребию: { $names }.
presenter-all-by-lot = Так решил жребий.
presenter-justification =
    { $name }, защищайтесь.
    Оправдывается { $name }.
    { $name }, ваши доводы.
presenter-lot =
    Решает жребий.
    Бросаем жребий.
presenter-tie =
    Ничья. Изгнание переносится на следующий раунд.
    Ничья. Вернёмся к этому в следующем раунде.
presenter-veto =
    Вето! { $name } остаётся до следующего раунда.
    Срабатывает вето! { $name } пока остаётся.
presenter-out =
    { $name } остаётся снаружи.
    { $name } выбывает.
    Нас покидает { $name }.
presenter-last-word =
    { $name }, ваше последнее слово.
    { $name }, что скажете на прощание?
presenter-quit = { $name } выходит из игры.
presenter-bot = Свободное место занимает бот.

## The epilogue

presenter-doors =
    Двери закрываются.
    Бункер закрыт.
