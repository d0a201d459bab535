"""The list of a person's finished games."""

from shelter.pages.assets import emblem
from shelter.pages.components import Button, Node
from shelter.pages.context import PageContext
from shelter.pages.site.history.delete_data import Forget
from shelter.state.history import PastGame, Tally
from shelter.state.model import PersonId


async def history_page(page: PageContext) -> None:
    services, t = page.services, page.t
    person = await page.person()
    if person is None:
        page.show_message(t("history-signed-out"))
        return
    tally, days = await services.history.tally(person.id), services.settings.keep_days
    with page.article("/history", t("history"), "history"):
        _tally(page, tally)
        games = GameList(page, person.id)
        Node("h2", "", t("history-data"))
        Node("p", "hint", t("history-kept", days=days) if days else t("history-kept-for-good"))
        Forget(page, person.id)
    await games.show_more()


def _tally(page: PageContext, tally: Tally) -> None:
    if not tally.games:
        Node("p", "lead", page.t("history-empty"), testid="no-games")
        return
    with Node("div", "history-tally"):
        for name, number in (("games", tally.games), ("wins", tally.wins)):
            with Node("p"):
                Node("b", "", str(number), testid=name)
                Node("span", "", page.t(f"history-{name}", count=number))


class GameList(Node, component="history_games.js"):
    """The browser words the dates, since only it knows the reader's time zone."""

    def __init__(self, page: PageContext, person: PersonId) -> None:
        super().__init__(None, "", None, games=(), language=page.t.language)
        self._page, self._person = page, person
        self._next_page = 0
        self._more = Button(page.t("history-more"), self._press, testid="more-games")

    async def show_more(self) -> None:
        number = self._next_page
        found = await self._page.services.history.games(self._person, number)
        # A double tap asks for the same page twice.
        if number == self._next_page:
            self._next_page += 1
            self.props["games"] = (*self.props["games"], *map(self._row, found.games))
            if not found.has_more:
                self._more.delete()

    async def _press(self, _moment: str) -> None:
        with self._page.refusals():
            await self.show_more()

    def _row(self, game: PastGame) -> dict[str, object]:
        t, url = self._page.t, self._page.visitor.url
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
