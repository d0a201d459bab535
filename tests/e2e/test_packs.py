"""Packs of one's own, from the lobby to the players' hands."""

import io
import sqlite3
from contextlib import closing

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from harness.browser.friends import Evening
from harness.browser.server import Server
from harness.server_process import until
from shelter.packs import MAX_BYTES
from shelter.rules.pack import Trait

MARKUP = [f"<img src=x onerror=alert({number})> <b>{{{{ 1 + 1 }}}}</b>" for number in range(4)]
PHOBIAS = ["Гуси в переговорке", "Понедельники", "Принтер на третьем этаже", "Общие чаты"]


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    """One whose operator has installed a pack."""
    packs = tmp_path_factory.mktemp("packs")
    (packs / "Драконы.txt").write_text("Хобби: Чистит чешую", encoding="utf-8")
    server = Server(tmp_path_factory.mktemp("server"), "--packs", packs)
    yield server
    server.kill()


def upload(host, name, data):
    with host.page.expect_file_chooser() as chooser:
        host.tap("pack-upload")
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def dealt(table, trait):
    return sorted(text for player in table.game.players for text in (player.open | player.closed)[trait].text.values())


def test_a_game_is_dealt_from_an_uploaded_workbook_and_its_markup_stays_text(evening):
    table = evening(2, bots=2)
    host, guest = table.friends
    expect(guest["packs"]).to_have_count(0)
    expect(host["pack-lines"]).to_have_count(0)
    with host.page.expect_download() as download:
        host.tap("packs").tap("pack-starter-template")
    book, file = load_workbook(io.BytesIO(download.value.path().read_bytes())), io.BytesIO()
    book.active.delete_rows(2, book.active.max_row)
    for text in MARKUP:
        book.active.append(["Багаж", text])
    book.save(file)

    upload(host, "big.csv", b"x" * (MAX_BYTES + 1))
    expect(host["pack-error"]).to_contain_text("1 МБ")
    upload(host, "офис.csv", "Колода;Текст\r\nБагаж;Стул\r\nБогаж;<i>Стол</i>".encode("cp1251"))
    expect(host["pack-question"]).to_contain_text("строка 3")
    expect(host["pack-card"]).to_have_text(["Стул"])
    expect(host.tap("pack-apply")["pack-card"]).to_have_text(["Стул", "<i>Стол</i>"])
    upload(host.tap("pack-back"), "<i>Офис.xlsx", file.getvalue())
    expect(host["pack-card"]).to_have_text(MARKUP)
    expect(host["pack-deck"].locator("h4")).to_have_text("Багаж 4")
    assert table.state.pack is None

    table.change(host, "pack-keep")
    table.change(host, "pack-replace")
    expect(guest["plan"].last).to_have_text("<i>Офис")
    table.start()
    assert dealt(table, Trait.BAGGAGE) == MARKUP
    for seat, friend in enumerate(table.friends):
        mine = table.game.players[seat].closed[Trait.BAGGAGE].text["en"]
        expect(friend["my-trait"].filter(has_text="<img")).to_have_text(mine)
        expect(friend.page.locator('img[src="x"]')).to_have_count(0)


def test_pasted_lines_outlive_every_mishap_and_a_game_is_dealt_from_them(evening):
    table = evening(1, bots=3)
    host = table.host.tap("packs")
    typed = "\n".join([*PHOBIAS[:2], "Очень длинно " * 10, *PHOBIAS[3:]])
    host["pack-lines"].fill(typed)
    host["pack-lines-deck"].select_option("phobia")
    host.page.route("**/packs/read", lambda route: route.abort(), times=1)
    expect(host.tap("pack-check")["pack-error"]).to_contain_text("не дошли до сервера")
    expect(host.tap("pack-check").tap("pack-back")["pack-lines"]).to_have_value(typed)
    expect(host.tap("pack-check")["pack-question"]).to_contain_text("Строка 3")
    host["pack-question"].locator("textarea").fill(PHOBIAS[2])
    expect(host.open(table.url).tap("packs").tap("pack-apply")["pack-card"]).to_have_text(PHOBIAS)
    table.change(host, "pack-keep")
    expect(host["pack-lines"]).to_have_value("")
    assert not table.state.pack.replaces

    table.change(host, "pack-replace")
    table.change(host.tap("packs").unfold("traitor"), "traitor")
    expect(host["pack-shortage"]).to_contain_text("«Фобия» мала для 5 игроков")
    table.change(host, "traitor")
    expect(host["pack-shortage"]).to_have_count(0)
    table.start()
    assert dealt(table, Trait.PHOBIA) == sorted(PHOBIAS)
    expect(host["my-trait"].get_by_text(table.game.players[0].closed[Trait.PHOBIA].text["ru"])).to_have_count(1)


def test_a_pack_is_offered_at_its_hosts_next_table_and_to_nobody_else_until_deleted(server, friend):
    owner, other = friend(), friend(locale="en-GB")
    first = Evening(server, [owner])
    owner.tap("packs")["pack-lines"].fill("Хобби: Тайный Санта")
    owner.tap("pack-check")["pack-name"].fill("Наш отдел")
    first.change(owner, "pack-keep")

    theirs = Evening(server, [other])
    expect(other.tap("packs")["pack"]).to_have_text(["Built-in cards only", "Драконыinstalled on this server"])
    expect(other["pack-edit"]).to_have_count(0)
    assert "Наш отдел" not in other.page.content()
    theirs.change(other, "pack", "Драконы")
    theirs.change(other, "pack-replace")
    expect(other["pack-shortage"]).to_contain_text("“Hobby” is too small for 4 players")

    owner.open(server.url).tap("create-table").sees_phase("lobby")
    owner.page.wait_for_function("window.did_handshake")
    code = owner.page.url.rpartition("/")[2]
    assert code != first.code
    assert server.state(code).pack.key == first.state.pack.key
    owner.tap("packs").tap("pack", "Драконы")
    expect(owner["packs"]).to_contain_text("Наш отдел + Драконы")
    owner.tap("pack-edit").tap("editor-settings").tap("pack-delete").tap("confirm")
    expect(owner["pack"]).to_have_count(2)
    until(lambda: server.state(code).pack.names == "Драконы")
    assert first.state.pack is None


def test_a_lobby_follows_its_pack_as_another_tab_renames_it_and_warns_if_it_has_gone_unnoticed(server, friend):
    evening = Evening(server, [owner := friend()])
    owner.tap("packs")["pack-lines"].fill("Хобби: Тайный Санта")
    owner.tap("pack-check")["pack-name"].fill("Наш отдел")
    evening.change(owner, "pack-keep")
    key = evening.state.pack.key
    assert owner.context.request.post(f"{server.url}/packs/kept/{key}/name", data='"Бухгалтерия"').ok
    expect(owner["packs"]).to_contain_text("Бухгалтерия")
    expect(owner["pack"].last).to_have_text("Бухгалтерия")

    with closing(sqlite3.connect(server.data_dir / "shelter.db")) as database, database:
        database.execute("DELETE FROM own_pack WHERE id = ?", [key])
    expect(owner.open(evening.url)["pack-shortage"]).to_contain_text("больше нет")


def test_a_tap_changes_a_suggested_tag_and_the_lobby_warns_of_a_hopeless_pack(evening):
    table = evening(1, bots=3)
    host = table.host.tap("packs")
    nonsense = [f"{deck}: Ерунда {number}" for deck in ("Профессия", "Хобби", "Багаж", "Факт") for number in range(5)]
    host["pack-lines"].fill("\n".join(["Профессия: Врач-реаниматолог", *nonsense]))
    expect(host.tap("pack-check")["pack-card-tags"]).to_have_text("медицинаподобраны")
    host.tap("pack-card", "Врач").tap("tag-medicine").tap("tag-morale")
    expect(host["pack-card-tags"]).to_have_text("боевой дух")
    table.change(host, "pack-keep")
    table.change(host, "pack-replace")
    expect(host["pack-shortage"]).to_contain_text("вряд ли будет процветать")
    expect(host["pack-shortage"]).to_contain_text("медицина")
    expect(host.tap("pack-edit")["pack-card-tags"]).to_have_text("боевой дух")
