"""What stands above the tiles: the invitation, the catastrophe, the latest news and ballot, or the epilogue."""

from msgspec import Struct

from shelter.narration.log import log_lines
from shelter.narration.phrases import event_item
from shelter.pages.components import Item, Node
from shelter.pages.table.broadcast import Telling, Values
from shelter.pages.table.epilogue.at_table import table_epilogue
from shelter.pages.table.lobby.invitation import invitation
from shelter.pages.table.panels.briefing import briefing
from shelter.pages.table.play.ballot import ballot
from shelter.pages.table.play.poll import audience_poll
from shelter.pages.table.session import TableSession
from shelter.rules.facts import CardPlayed, FeatureGained, FeatureLost

PHASES_IN_THE_NEWS = 2
MOST_NEWS = 2


class LatestNews(Node, component="news.js"):
    """This round's event, and the cards just played."""


class NewsModel(Struct):
    items: list[Item]
    played: list[tuple[int, Item]]
    """Each with its phase."""


def scene(session: TableSession) -> None:
    def lobby(_sitting: int) -> Node:
        return invitation(session) if session.person else _poster(session)

    session.broadcast.add_for_news(_news)
    with Node("div", "scene"):
        session.when(lambda view: None if view.game else view.sitting, lobby)
        briefing(session, phases=("intro",))
        with Node("div", "contents"):
            LatestNews()
            ballot(session)
        audience_poll(session)
        table_epilogue(session)


def _poster(session: TableSession) -> Node:
    """The shared screen's lobby."""

    def hint(_hidden: bool) -> Node:
        return Node("p", "hint", session.t("screen-how-to-invite"), testid="how-to-invite")

    with Node("div", "poster") as poster:
        Node("p", "lead", session.t("tagline-at-table"))
        session.when(lambda view: not view.invitation_on_screen or None, hint)
    return poster


def _news(now: Telling) -> Values:
    game, t = now.view.game, now.t
    if game is None or game.phase in ("intro", "epilogue"):
        return {}
    plays = [entry for entry in now.news.entries if isinstance(entry, CardPlayed | FeatureGained | FeatureLost)]
    before = now.last["news"].played if now.last and not now.news.erased else []
    played = [(phase, item) for phase, item in before if game.phase_id - phase < PHASES_IN_THE_NEWS]
    played += [(game.phase_id, item) for item in (log_lines(plays, now.view.names, t) if plays else ())]
    event = [event_item(game.round.event, t)] if game.round.event and game.phase in ("speech", "discussion") else []
    return {"news": NewsModel([*event, *(item for _, item in played[-MOST_NEWS:])], played[-MOST_NEWS:])}
