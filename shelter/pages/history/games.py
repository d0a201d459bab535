"""The list of a person's finished games."""

from shelter.pages.assets import emblem
from shelter.pages.frame import Frame
from shelter.pages.history.forget import Forget
from shelter.pages.kit import Button, Node
from shelter.state.history import PastGame, Tally
from shelter.state.model import PersonId


async def history_page(frame: Frame) -> None:
    services, t = frame.services, frame.t
    person = await services.people.owner_of(frame.visitor.device)
    if person is None:
        frame.show_message(t("history-signed-out"))
        return
    tally, days = await services.history.tally(person.id), services.settings.keep_days
    with frame.screen(), Node("main", "sheet article history"):
        frame.top_links("/history")
        Node("h1", "", t("history"))
        _tally(frame, tally)
        games = GameList(frame, person.id)
        Node("h2", "", t("history-data"))
        Node("p", "hint", t("history-kept", days=days) if days else t("history-kept-for-good"))
        Forget(frame, person.id)
    await games.show_more()


def _tally(frame: Frame, tally: Tally) -> None:
    if not tally.games:
        Node("p", "lead", frame.t("history-empty"), testid="no-games")
        return
    with Node("div", "history-tally"):
        for name, number in (("games", tally.games), ("wins", tally.wins)):
            with Node("p"):
                Node("b", "", str(number), testid=name)
                Node("span", "", frame.t(f"history-{name}", count=number))


class GameList(Node, component="history_games.js"):
    """The browser words the dates, since only it knows the reader's time zone."""

    def __init__(self, frame: Frame, person: PersonId) -> None:
        super().__init__(None, "", None, games=(), language=frame.t.language)
        self._frame, self._person = frame, person
        self._next_page = 0
        self._more = Button(frame.t("history-more"), self._press, testid="more-games")

    async def show_more(self) -> None:
        page = self._next_page
        found = await self._frame.services.history.games(self._person, page)
        # A double tap asks for the same page twice.
        if page == self._next_page:
            self._next_page += 1
            self.props["games"] = (*self.props["games"], *map(self._row, found.games))
            if not found.has_more:
                self._more.delete()

    async def _press(self, _moment: str) -> None:
        with self._frame.refusals():
            await self.show_more()

    def _row(self, game: PastGame) -> dict[str, object]:
        t, url = self._frame.t, self._frame.visitor.url
        return {
            "href": url(f"/history/{game.table_id}/{game.sitting}"),
            "emblem": url(emblem(game.catastrophe.id)),
            "title": t.of(game.catastrophe.title),
            "verdict": t(f"verdict-{game.verdict}"),
            "players": t("history-players", count=game.players),
            "finishedAt": game.finished_at,
            "result": game.result,
            "resultText": t(f"result-{game.result}"),
        }
