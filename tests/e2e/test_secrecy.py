"""What the server sends to a browser, all of it."""

import html
import json

from playwright.sync_api import expect

from harness.browser.friends import Evening, seed_where
from shelter.i18n.translator import LANGUAGES, translator
from shelter.narration.phrases import goal_text
from shelter.rules.options import Mode, Options
from shelter.rules.phases import Speech, name_of

NOTE = "тайная заметка про Аню"
# Pages are full of hashes and ids that differ from run to run. A short or numeric seed would turn up in one by chance.
SEED = "the-secret-seed"


class Wiretap:
    """Every socket frame, and every response that is not one of the files that all visitors get."""

    def __init__(self, friend):
        self.frames, self._responses, self._bodies = [], [], []
        friend.page.on("websocket", lambda socket: socket.on("framereceived", self.frames_append))
        friend.page.on("response", lambda response: self._responses.append(response))

    def frames_append(self, frame):
        self.frames.append(frame)

    def heard(self):
        while self._responses:
            response = self._responses.pop()
            if response.ok and "/static/" not in response.url and "/_nicegui/" not in response.url:
                self._bodies.append(html.unescape(response.body().decode(errors="replace")))
        # A word of NiceGUI's own that is also the id of a card.
        return "\n".join([*self._bodies, *self.frames]).replace('"children":', "")

    def forget_the_lobby(self):
        """Nothing is dealt yet, and its house rules name every action card."""
        self._responses.clear()
        self.frames.clear()


def in_json(text):
    return json.dumps(text, ensure_ascii=False)[1:-1]


def secrets_of(state, seat):
    player, names = state.game.players[seat], [member.name for member in state.members]
    for card in player.closed.values():
        yield from (f'"{card.id}"', *map(in_json, card.text.values()))
    if player.holds_card:
        yield f'"{player.action}"'
    for t in map(translator, LANGUAGES):
        if player.holds_card:
            yield from (t(f"card-{player.action}"), t(f"card-{player.action}-text"))
        yield from (t("my-traitor"), t("goal-traitor")) if player.traitor else (goal_text(player.goal, names, t),)


def test_nobody_is_sent_a_secret_before_the_rules_open_it(server, friend):
    anya, borya, vera, watcher, television = (friend() for _ in range(5))
    taps = {0: Wiretap(anya), "watcher": Wiretap(watcher), "television": Wiretap(television)}

    def wanted(game):
        goals = [player.goal for player in game.players]
        return game.players[1].action == "spy" and game.players[2].traitor and goals.count(goals[0]) == 1

    evening = Evening(server, [anya, borya, vera], bots=2)
    for setting in ("mode-quick", "traitor"):
        evening.change(anya.unfold(setting), setting)
    expect(anya["traitor"]).to_have_attribute("aria-checked", "true")
    taps[0].forget_the_lobby()
    seed = seed_where(wanted, Options(Mode.QUICK, traitor=True), 5, prefix=SEED)
    dealt = evening.start(seed=seed).state
    watcher.join(evening.url)
    television.open(f"{evening.url}/tv")
    entitled = set(secrets_of(dealt, 0))
    checks = []

    def check(game):
        state = evening.state
        if name_of(state.game.phase) == "epilogue":
            return True
        evening.caught_up(anya, watcher, television)
        entitled.update(secrets_of(state, 0))
        secrets = {NOTE, SEED} | {each for seat in range(5) for each in secrets_of(state, seat)}
        secrets |= {in_json(text) for threat in state.game.reserve.threats for text in threat.story.values()}
        for who, tap in taps.items():
            heard = tap.heard()
            if name_of(evening.game.phase) != name_of(state.game.phase) or evening.game.players != state.game.players:
                return False
            assert [secret for secret in secrets - (entitled if who == 0 else set()) if secret in heard] == [], who
        checks.append(name_of(game.phase))
        return False

    evening.play_until(lambda game: check(game) or (isinstance(game.phase, Speech) and game.phase.speaker < 3))
    borya.tap("play-card").tap("target", "Вера").tap("confirm")
    expect(borya["learned"]).to_be_visible()
    vera.panel("compare")["note"].first.fill(NOTE)
    expect(vera["note"].first).to_have_attribute("data-saved", "")
    anya.open(evening.url)
    evening.play_until(check)

    assert {"intro", "speech", "discussion", "vote", "last-word"} <= set(checks)
    evening.caught_up(anya)
    heard = taps[0].heard()
    assert NOTE not in heard
    # The tap does hear secrets, once they are due.
    assert all(in_json(card.text["ru"]) in heard for card in dealt.game.players[0].closed.values())


def test_an_action_sends_only_what_changed_and_rebuilds_nothing(server, friend):
    anya, borya = friend(), friend()
    tap = Wiretap(borya)
    evening = Evening(server, [anya, borya], bots=10).start("mode-hardcore", "events")
    evening.play_until(lambda game: game.phase == Speech(0, owes_trait=True))
    evening.caught_up()
    expect(borya.tile("Аня").get_by_test_id("open-trait")).to_have_count(1)
    borya.page.evaluate("window.before = [...document.querySelectorAll('.table *')]")
    elements = set(borya.page.evaluate("Object.keys(mounted_app.elements)"))
    tap.frames.clear()

    anya.tap("reveal")

    expect(borya.tile("Аня").get_by_test_id("open-trait")).to_have_count(2)
    assert borya.page.evaluate("before.filter((element) => !element.isConnected).length") == 0
    assert set(borya.page.evaluate("Object.keys(mounted_app.elements)")) == elements
    assert not [frame for frame in tap.frames if frame.startswith('42["update"')]
    assert sum("traits.0" in frame for frame in tap.frames) == 1
    assert not any("traits.1" in frame or "tile." in frame for frame in tap.frames)
    assert server.polled_bindings() == 0
