"""Gives a game its story in the same commit that ends it."""

from contextlib import suppress

from shelter.packs.story.choice import with_story
from shelter.rules.moderation import without_undone
from shelter.state.draft import Draft
from shelter.state.errors import Denied
from shelter.state.faults import log_fault
from shelter.state.saves import Saves


async def add_story(draft: Draft, saves: Saves) -> None:
    """Should that fail, the game still ends, and its score is told instead."""
    heard: list[str] = []
    # A failing store is for the save that follows to report.
    with suppress(Denied):
        heard = (await saves.recent(draft.state)).lines
    try:
        draft.set(game=with_story(draft.game, without_undone([*draft.log, *draft.entries]), heard))
    except Exception as error:
        log_fault("The story failed", error)
