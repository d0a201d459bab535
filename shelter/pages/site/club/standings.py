"""A club's standings, a season at a time."""

from functools import partial

from shelter.i18n.translator import Translator
from shelter.pages.components import Button, Node
from shelter.pages.context import PageContext
from shelter.state.club_standings import Line
from shelter.state.clubs import Club
from shelter.state.model import PersonId

COLUMNS = {"played": "history", "won": "crown", "survived": "bunker", "goals-met": "goal", "predictions": "eye"}
"""With their icons, which are all that a phone has room for."""


def season_name(season: int | None, t: Translator) -> str:
    return t("club-all-time") if season is None else t("club-season", number=season)


class StandingsTable(Node, component="club_standings.js"):
    """One element however many lines it has."""


class StandingsPart:
    def __init__(self, page: PageContext, club: Club, own_line: PersonId | None) -> None:
        self._page, self._club, self._own_line, t = page, club, own_line, page.t
        Node("h2", "", t("club-standings"))
        with Node("div", "picker seasons", role="group", aria_label=t("club-seasons")):
            seasons = (*range(club.season, 0, -1), *([None] if club.season > 1 else []))
            self._buttons = {
                each: Button(season_name(each, t), partial(self._pick, each), testid=f"season-{each or 'all'}")
                for each in seasons
            }
        self._games = Node("p", "hint", testid="club-games")
        columns = [(t(f"club-{name}"), icon) for name, icon in COLUMNS.items()]
        self._table = StandingsTable(columns=columns, place=t("club-place"), player=t("club-player"), rows=())

    async def show(self, season: int | None) -> None:
        standings = await self._page.services.clubs.standings(self._club, season)
        for each, button in self._buttons.items():
            button.props["aria-pressed"] = each == season
        self._games.text = self._page.t("club-games", count=standings.games)
        self._table.props["rows"] = [self._row(place, line) for place, line in standings.lines]

    async def _pick(self, season: int | None, _moment: str) -> None:
        with self._page.refusals():
            await self.show(season)

    def _row(self, place: int, line: Line) -> dict[str, object]:
        predictions = f"{line.guessed_right}/{line.guessed}" if line.guessed else "–"
        figures = [line.played, line.won, line.survived, line.goals_met, predictions]
        return {"place": place, "name": line.name, "figures": figures, "mine": line.person == self._own_line}
