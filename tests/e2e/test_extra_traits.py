"""A trait written in the editor, dealt beside the built-in extra ones, opened and compared."""

from playwright.sync_api import expect

from shelter.rules.phases import Speech
from shelter.rules.traits import own_trait
from tests.e2e.layout import LAYOUT

NAME = "<b>Сила</b> {{ 1 }}"
POWERS = ("Летает низко", "Видит сквозь картон", "Понимает голубей", "Замедляет очередь")


def test_an_own_trait_is_written_dealt_kept_secret_opened_and_compared(evening):
    table = evening(2, bots=2)
    host, guest = table.friends
    host.tap("packs").tap("pack-from-nothing").tap("editor-add")["card-deck"].select_option(label="Новая черта…")
    host["card-text"].fill(POWERS[0])
    expect(host.tap("card-save")["card-error"]).to_contain_text("Назовите новую черту")
    host["card-trait"].fill(NAME)
    for power in POWERS:
        host["card-text"].fill(power)
        expect(host.tap("card-save")["card-status"]).to_have_text(f"Добавлено: {power}")
    host.tap("editor-back").tap("editor-back").unfold("extra-traits")
    for name in ("Характер", "Второй багаж", NAME):
        table.change(host, "extra-traits", name)

    hand = table.start().game.players[0].hand
    power = hand[own_trait(NAME)].text["ru"]
    expect(host["my-trait"]).to_have_text([card.text["ru"] for card in hand.values()])
    table.play_until(lambda game: game.phase == Speech(0, owes_trait=True))
    expect(host["reveal"]).to_have_count(9)
    table.caught_up()
    assert power not in guest.page.content()
    table.change(host, "reveal", NAME)
    expect(guest["log"]).to_contain_text(NAME)

    compared = guest.panel("compare").page.locator('[data-compared="0"] .item-text:visible')
    expect(compared).to_have_count(2)
    guest.page.locator(".trait-filter").get_by_title(NAME).click()
    expect(compared).to_have_text([power])
    assert guest.page.evaluate(LAYOUT) == []
