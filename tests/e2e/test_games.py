"""Whole games, in real browsers."""

import re

from playwright.sync_api import expect

from harness.browser.friends import LAPTOP, Evening, seed_where
from shelter.i18n.translator import translator
from shelter.rules.options import Mode, Options
from shelter.rules.pack import TRAITS, Trait
from shelter.rules.phases import Speech

ru, en = translator("ru"), translator("en")


def everyone_sees_the_ending(evening):
    game = evening.play_until("epilogue")
    assert len(game.living) == game.bunker.seats
    for friend in evening.friends:
        friend.sees_phase("epilogue")
        expect(friend["verdict"]).to_have_attribute("data-verdict", game.phase.outcome.score.verdict)
    return game


def test_a_classic_game_with_a_card_notes_a_justification_and_a_tie(server, friend):
    anya, borya, vera, gleb = friends = [friend(), friend(device=LAPTOP), friend(), friend()]
    seed = seed_where(lambda game: game.players[0].action == "swap_profession", Options(events=False), 4)
    evening = Evening(server, friends, hurry=False).start("events", seed=seed)
    dealt = evening.game
    for seat, each in enumerate(friends):
        expect(each["my-trait"]).to_have_text([dealt.players[seat].card(trait).text["ru"] for trait in TRAITS])
    expect(anya.page.locator(".scene")).to_contain_text(dealt.catastrophe.story["ru"])

    evening.play_until("speech")
    mine, hers = (dealt.players[seat].card(Trait.PROFESSION).text["ru"] for seat in (0, 2))
    expect(borya.tile("Аня")).to_contain_text(mine)
    anya.tap("play-card")
    expect(anya["target"]).to_have_text(["Боря", "Вера", "Глеб"])
    anya.tap("target", "Вера").tap("confirm")
    expect(borya.tile("Аня")).to_contain_text(hers)
    expect(vera["my-trait"].first).to_have_text(mine)
    expect(gleb["log"]).to_contain_text("Аня играет карту «Обмен профессиями», цель — Вера")
    expect(anya["play-card"]).to_have_count(0)

    gleb.panel("compare")["note"].first.press_sequentially("врёт <b>всем</b>")
    expect(gleb["note"].first).to_have_attribute("data-saved", "")
    expect(gleb.open(evening.url).panel("compare")["note"].first).to_have_value("врёт <b>всем</b>")

    def two_against_two(_game, voter):
        return 3 if voter in (0, 2) else 2

    evening.play_until("justification", against=two_against_two)
    expect(anya["ballot"]).to_contain_text("Оправдываются: Вера, Глеб")
    expect(vera["prompt"]).to_have_text(ru("step-justification"))
    evening.play_until("final-vote")
    his = dealt.players[3].card(Trait.PROFESSION).text["ru"]
    expect(anya["vote"]).to_have_text([f"Вера{mine}", f"Глеб{his}"])
    expect(vera["vote"]).to_have_text([f"Глеб{his}"])
    game = evening.play_until("speech", against=two_against_two)
    assert (len(game.living), game.round.quota) == (4, 2)
    expect(borya["ballot"]).to_contain_text("Поровну: Вера, Глеб")
    expect(borya["standing"]).to_contain_text("уходят 2")
    expect(borya["log"]).to_contain_text("Против: Аня, Вера")

    watcher = friend().join(evening.url)
    evening.play_until("last-word")
    expect(borya["standing"]).to_contain_text("уходит ещё 1")
    expect(watcher["predict-next-out"]).to_be_visible()
    evening.play_until(lambda game: len(game.living) == 2)
    expect(borya["standing"]).not_to_contain_text("уход")
    expect(watcher["predict-next-out"]).to_have_count(0)
    expect(watcher["predict-fate"]).to_be_visible()

    everyone_sees_the_ending(evening)


def test_a_quick_game_in_two_languages_with_a_traitor_and_open_votes_then_a_rematch(server, friend):
    anya, tom, vera = friends = [friend(), friend("Tom", LAPTOP, locale="en-GB"), friend()]
    seed = seed_where(lambda game: game.players[1].traitor, Options(Mode.QUICK, open_votes=True, traitor=True), 5)
    evening = Evening(server, friends, bots=2).start("mode-quick", "traitor", "open-votes", seed=seed)
    first = evening.game
    expect(tom["my-plan"].last).to_have_text(en("goal-traitor"))
    expect(tom["my-trait"].first).to_have_text(first.players[1].card(Trait.PROFESSION).text["en"])
    expect(anya.page.locator(".scene")).to_contain_text(ru("bunker-traitor"))
    assert ru("goal-traitor") not in anya.page.content()

    evening.play_until("vote")
    target = anya["vote"].first.inner_text().splitlines()[0]
    evening.vote(anya, target)
    expect(tom["ballot"].locator("li").filter(has_text=target).filter(has_text="Аня")).to_be_visible()
    expect(anya["prompt"]).to_have_text(ru("step-voted", name=target))
    expect(anya["change-vote"]).to_have_count(0)
    expect(tom["log"]).to_contain_text("Round 2")

    everyone_sees_the_ending(evening)
    expect(vera["rematch"]).to_have_count(0)
    evening.change(anya, "rematch")
    for each in friends:
        each.sees_phase("lobby")
        assert each.page.url == evening.url
    expect(anya["mode-quick"]).to_have_attribute("aria-pressed", "true")
    second = evening.start(seed=seed).game
    assert second.catastrophe != first.catastrophe
    expect(vera["my-trait"].first).to_have_text(second.players[2].card(Trait.PROFESSION).text["ru"])
    expect(vera["log"]).not_to_contain_text("Раунд")


def test_a_hardcore_game_where_a_secret_vote_is_changed(evening):
    evening = evening(3, bots=1).start("mode-hardcore", "justification")
    anya, borya, _ = evening.friends

    game = evening.play_until(lambda game: isinstance(game.phase, Speech) and game.round.number == 2)
    evening.caught_up()
    expect(anya["play-card"]).to_have_count(0)
    for seat, each in enumerate(evening.friends):
        expect(each["reveal"]).to_have_count(6 if seat == game.phase.speaker else 0)
        expect(each["done"]).to_have_count(1 if seat == game.phase.speaker else 0)

    evening.play_until("vote")
    evening.vote(anya, "Боря")
    expect(borya.tile("Аня")).to_contain_text(ru("badge-voted"))
    expect(borya["ballot"]).to_have_count(0)
    evening.vote(anya.tap("change-vote"), "Вера")
    assert evening.game.phase.votes[0] == 2

    everyone_sees_the_ending(evening)


def test_a_spy_reads_a_hand_and_candour_opens_two_traits(evening):
    def wanted(game):
        return (game.players[0].action, game.players[1].action) == ("spy", "candour")

    evening = evening(2, bots=2).start(seed=seed_where(wanted, Options(), 4))
    anya, borya = evening.friends
    hand = evening.play_until(lambda game: isinstance(game.phase, Speech) and game.phase.speaker < 2).players[1].hand

    anya.tap("play-card").tap("target", "Боря").tap("confirm")
    expect(anya["learned"]).to_be_visible()
    expect(anya["learned"]).to_contain_text(hand[Trait.PHOBIA].text["ru"])

    both = borya.tap("play-card")["pick-trait"].filter(has_text=re.compile(r"^\s*(Хобби|Факт)"))
    expect(both).to_have_count(2)
    # As on a slow link, the second tap leaves before the first is answered.
    both.evaluate_all("(buttons) => buttons.forEach((each) => each.click())")
    borya.tap("confirm")
    for trait in (Trait.HOBBY, Trait.FACT):
        expect(anya.tile("Боря")).to_contain_text(hand[trait].text["ru"])
