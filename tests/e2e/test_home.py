"""Getting to a table, and being told plainly why not."""

from playwright.sync_api import expect

from shelter.i18n.translator import translator
from shelter.rules.house_rules import HOUSE_RULES
from shelter.state.codes import spaced

ru, en = translator("ru"), translator("en")


def test_bad_names_and_codes_are_explained_and_nothing_typed_is_lost(server, evening, friend):
    code = evening(1).code
    borya = friend().open(server.url)

    expect(borya.tap("enter")["message"]).to_have_text(ru("refusal-name-empty"))
    borya["name"].fill("Б" * 25)
    expect(borya.tap("enter")["message"]).to_have_text(ru("refusal-name-too-long", most=24))
    expect(borya["name"]).to_have_value("Б" * 25)
    for typed, message in (("12", ru("refusal-bad-code", digits=12)), ("0" * 12, ru("refusal-unknown-table"))):
        borya["code"].fill(typed)
        expect(borya.tap("join")["message"]).to_have_text(message)

    borya["code"].fill(spaced(code))
    expect(borya.tap("join")["welcome"]).to_contain_text("Аня зовёт вас")
    assert borya.page.goto(f"{server.url}/t/nonsense").status == 404
    expect(borya["problem"]).to_have_text(ru("refusal-bad-code", digits=12))


def test_a_person_takes_a_bots_seat_at_a_full_table(evening, friend):
    evening = evening(1, bots=19)
    expect(evening.host["add-bot"]).to_have_count(0)
    expect(friend().join(evening.url)["seat"]).to_have_count(20)
    expect(evening.host.tile("Боря")).to_be_attached()


def test_the_language_comes_from_the_browser_until_it_is_chosen(server, friend):
    tom = friend("Tom", locale="en-US").open(f"{server.url}/rules")
    expect(tom.page.get_by_role("heading", level=1)).to_have_text(en("rules"))
    expect(tom.page.get_by_text(en("card-gag-text"))).to_be_visible()
    expect(tom["house-rule"]).to_have_count(len(HOUSE_RULES))

    tom.tap("language")
    expect(tom.page.get_by_role("heading", level=1)).to_have_text(ru("rules"))
    expect(tom.open(server.url)["enter"]).to_have_text(ru("sign-in"))
    expect(tom.page.locator("html")).to_have_attribute("lang", "ru")


def test_it_can_be_added_to_a_home_screen_and_asks_no_other_host_for_anything(server, friend):
    anya, asked = friend(), []
    anya.context.on("request", lambda request: asked.append(request.url))
    anya.enter(server.url).tap("create-table").sees_phase("lobby")

    manifest = anya.context.request.get(anya.page.locator("link[rel=manifest]").evaluate("(link) => link.href")).json()
    assert (manifest["name"], manifest["display"]) == ("Убежище", "standalone")
    for icon in manifest["icons"]:
        assert anya.context.request.get(server.url + icon["src"]).headers["content-type"] == "image/png"
    assert [url for url in asked if not url.startswith((server.url, "data:", "blob:"))] == []
