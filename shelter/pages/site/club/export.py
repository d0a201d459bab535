"""A club's standings as a workbook: a sheet for all time, and one for each season."""

import asyncio
from collections.abc import Mapping
from itertools import starmap

from starlette.requests import Request
from starlette.responses import Response

from shelter.i18n.translator import Translator
from shelter.packs.workbook_export import write_workbook
from shelter.pages.context import problem_page
from shelter.pages.packs.request_handling import as_workbook
from shelter.pages.services import Services
from shelter.pages.site.club.standings import season_name
from shelter.pages.visitor import Visitor
from shelter.state.club_standings import FIGURES, Line, Standings
from shelter.state.errors import Denied, Why

STATUS = {Why.UNKNOWN_CLUB: 404, Why.REMOVED_FROM_CLUB: 403, Why.TOO_FAST: 429}
NOT_IN_XML = dict.fromkeys((0xFFFE, 0xFFFF))
"""A name can hold them, and one would make the whole file unreadable."""


async def standings_workbook(services: Services, request: Request) -> Response:
    visitor = Visitor.of(request)
    try:
        person = await services.people.owner_of(visitor.device)
        club = await services.clubs.find(request.path_params["key"], person.id if person else None)
        seasons = await services.clubs.every_season(club, visitor.address)
    except Denied as denied:
        return problem_page(visitor, visitor.explain(denied), STATUS.get(denied.why, 503))
    return as_workbook(club.name, await asyncio.to_thread(workbook_of, seasons, visitor.t))


def workbook_of(seasons: Mapping[int | None, Standings], t: Translator) -> bytes:
    def row(place: int, line: Line) -> list[str | int]:
        return [place, line.name.translate(NOT_IN_XML), *(getattr(line, each) for each in FIGURES)]

    header = [t(f"club-{name.replace('_', '-')}") for name in ("place", "player", *FIGURES)]
    return write_workbook({season_name(key, t): [header, *starmap(row, each.lines)] for key, each in seasons.items()})
