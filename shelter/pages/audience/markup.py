"""The audience's page as HTML. Jinja escapes every value, so names and cards stay text."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from jinja2 import ChoiceLoader, FileSystemLoader

from shelter.i18n.translator import LANGUAGES, Translator, translator
from shelter.narration.epilogue.finished_game import Finished, figure
from shelter.narration.epilogue.passages import passages
from shelter.narration.epilogue.plain_text import whole_ending
from shelter.narration.epilogue.results import player_result
from shelter.narration.epilogue.story import schedule
from shelter.narration.item import Item
from shelter.narration.log import log_lines
from shelter.narration.phrases import bunker_items, event_item, open_traits
from shelter.narration.tally import open_tally, tally_item
from shelter.pages.assets import asset
from shelter.pages.context import TEMPLATES
from shelter.pages.table.play.ballot import OUTCOMES
from shelter.pages.table.play.header import header_words
from shelter.pages.table.play.tiles import have_acted, tile_model
from shelter.pages.visitor import Visitor
from shelter.rules.facts import BallotClosed
from shelter.rules.options import MAX_PLAYERS
from shelter.rules.view import View
from shelter.state.log_entries import Entry
from shelter.state.view import TableView

assert TEMPLATES.loader
OWN_TEMPLATES = TEMPLATES.overlay(
    loader=ChoiceLoader([FileSystemLoader(Path(__file__).parent), TEMPLATES.loader]),
    trim_blocks=True,
    lstrip_blocks=True,
)


def page_html(visitor: Visitor, link: str, *, screen: bool) -> str:
    """The empty page, which its socket fills."""
    return OWN_TEMPLATES.get_template("watch.html").render(
        t=visitor.t,
        url=visitor.url,
        asset=lambda name: visitor.url(asset(name)),
        link=link,
        screen=screen,
        seats=range(MAX_PLAYERS),
        other_languages=[translator(each) for each in LANGUAGES if each != visitor.t.language],
    )


def parts(view: TableView, ballot: Sequence[Entry], t: Translator) -> dict[str, str]:
    """`ballot` is the log from the count that is to be shown."""
    game, (title, standing, icon) = view.game, header_words(view, t)
    traits = open_traits(view, t) or [()] * len(view.members)
    found = dict.fromkeys(("about", "intro", "poll", "news", *(f"seat-{seat}" for seat in range(MAX_PLAYERS))), "")
    found["heading"] = _macro("heading", title, standing if game else t("watch-lobby"), icon)
    for seat in range(len(view.members)):
        tile = tile_model(view, seat, t, have_acted(game) if game else ())
        found[f"seat-{seat}"] = _macro("seat", tile.name, tile.state, (*tile.badges, *tile.effects), traits[seat])
    if game:
        words = t.of(game.catastrophe.title), t.of(game.catastrophe.story), bunker_items(game, t)
        found["intro" if view.phase == "intro" else "about"] = _macro("briefing", *words)
        found["news"] = _macro("items", "watch-news", _news(game, view.names, ballot, t))
    if game and view.phase in ("vote", "final-vote"):
        choices = tuple((seat, view.names[seat], traits[seat][:1]) for seat in game.candidates)
        hint = t("poll-counts" if game.options.audience_vote else "poll-only-shown")
        found["poll"] = _macro("poll", t("poll-question"), hint, choices)
    return found


def line(item: Item) -> str:
    return _macro("item", item)


def story(view: TableView, began_at: float, t: Translator) -> str:
    """Each passage appears as the presenter comes to it, so that a stream does not give the ending away."""
    finished = Finished.of(view, t)
    score, times, told = finished.score, schedule(finished), passages(finished)
    spoken = {told[index]: began_at + second for index, second in times.spoken.items()}
    limits = {"survive": figure(score.survive_at), "thrive": figure(score.thrive_at)}
    return OWN_TEMPLATES.get_template("story.html").render(
        t=t,
        finished=finished,
        verdict_at=began_at + times.beats[-1],
        summary=t("epilogue-summary", total=figure(score.total), **limits),
        passages=[(passage, spoken.get(passage)) for passage in whole_ending(finished)],
        players=[player_result(finished, seat) for seat in finished.seats],
    )


def _news(game: View, names: list[str], ballot: Sequence[Entry], t: Translator) -> tuple[Item, ...]:
    if rows := open_tally(game, names, t):
        return Item(t("ballot-open"), kind="heading"), *(tally_item(row, t) for row in rows)
    counted = log_lines([entry for entry in ballot if isinstance(entry, BallotClosed | OUTCOMES)], names, t)
    event = game.round.event if game.phase in ("speech", "discussion") else None
    return *counted, *([event_item(event, t)] if event else ())


@lru_cache(maxsize=1024)
def _macro(name: str, *arguments: object) -> str:
    """Cached, because most of the page is the same from one move to the next."""
    return str(getattr(OWN_TEMPLATES.get_template("parts.html").module, name)(*arguments)).strip()
