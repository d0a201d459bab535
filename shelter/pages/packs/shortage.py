"""Whether a pack is enough for a table as it now stands, and leaves its colony a chance."""

from typing import NamedTuple, Self

from shelter.packs import PackError, check_playable
from shelter.packs.outlook import outlook
from shelter.pages.visitor import Visitor
from shelter.rules.commands import Refusal
from shelter.rules.deal import deal
from shelter.rules.options import Options
from shelter.rules.pack import Pack
from shelter.state.view import TableView


class Demand(NamedTuple):
    players: int
    family: bool
    extra_traits: tuple[str, ...] = ()
    harsh: bool = False

    @classmethod
    def of(cls, view: TableView) -> Self:
        """A table that is still filling up is taken as the smallest that can start."""
        options = view.options
        return cls(max(len(view.members), options.fewest_players), options.family, options.extra_traits, options.harsh)

    @property
    def options(self) -> Options:
        return Options(family=self.family, extra_traits=self.extra_traits, harsh=self.harsh)


def shortage(pack: Pack, demand: Demand) -> PackError | Refusal | None:
    """What Start would be refused with."""
    try:
        check_playable(pack, demand.players, demand.family, demand.extra_traits)
        # A deck may be large enough, and its cards' conditions still leave someone without one.
        deal(pack, demand.options, demand.players, seed="trial", now=0)
    except (PackError, Refusal) as error:
        return error
    return None


def warning(pack: Pack, demand: Demand, visitor: Visitor) -> str | None:
    """What the host should know before the start. It plays many games through, so it is not for the event loop."""
    try:
        if refusal := shortage(pack, demand):
            raise refusal
        chances, t = outlook(pack, demand.options, demand.players), visitor.t
    except (PackError, Refusal) as error:
        return visitor.explain(error)
    if not chances.hopeless:
        return None
    tags = ", ".join(t(f"tag-{tag}") for tag in chances.lacking)
    lacking = [t("packs-hopeless-lacking", tags=tags)] if tags else []
    return " ".join([t("packs-hopeless"), *lacking, t("packs-hopeless-advice")])
