"""What stands above the tiles: the invitation, the catastrophe, the latest news and ballot, or the epilogue."""

from shelter.pages.epilogue import epilogue, tale_of
from shelter.pages.kit import Item, Items, Node
from shelter.pages.table.about import briefing
from shelter.pages.table.ballot import ballot
from shelter.pages.table.invitation import invitation
from shelter.pages.table.log_lines import log_lines
from shelter.pages.table.phrases import event_item
from shelter.pages.table.visit import Visit
from shelter.rules.facts import CardPlayed, FeatureGained, FeatureLost
from shelter.state.view import TableView

PHASES_IN_THE_NEWS = 2
MOST_NEWS = 2


def scene(visit: Visit) -> None:
    def build(act: tuple[int, str]) -> Node:
        match act[1]:
            case "lobby":
                return invitation(visit) if visit.person else _poster(visit)
            case "intro":
                return briefing(visit)
            case "epilogue":
                return epilogue(visit.frame, visit.view, visit.shared(tale_of, visit.table.log, visit.t))
        with Node("div", "contents") as rounds:
            _news(visit)
            ballot(visit)
        return rounds

    def act(view: TableView) -> tuple[int, str]:
        return view.sitting, view.phase if view.phase in ("lobby", "intro", "epilogue") else "rounds"

    with Node("div", "scene"):
        visit.when(act, build)


def _poster(visit: Visit) -> Node:
    """The shared screen's lobby."""

    def hint(_hidden: bool) -> Node:
        return Node("p", "hint", visit.t("screen-how-to-invite"), testid="how-to-invite")

    with Node("div", "poster") as poster:
        Node("p", "lead", visit.t("tagline"))
        visit.when(lambda view: not view.invitation_on_screen or None, hint)
    return poster


def _news(visit: Visit) -> None:
    items = Items("news")
    recent: list[tuple[int, Item]] = []

    def draw(view: TableView) -> None:
        game, t = view.game, visit.t
        if game is None:
            return
        plays = [entry for entry in visit.news.entries if isinstance(entry, CardPlayed | FeatureGained | FeatureLost)]
        recent[:] = [(phase, item) for phase, item in recent if game.phase_id - phase < PHASES_IN_THE_NEWS]
        recent.extend((game.phase_id, item) for item in (log_lines(plays, view.names, t) if plays else ()))
        event = [event_item(game.round.event, t)] if game.round.event and game.phase in ("speech", "discussion") else []
        items.items = (*event, *(item for _, item in recent[-MOST_NEWS:]))

    visit.follow(items, draw)
