"""The audience's poll in one line."""

from collections.abc import Mapping, Sequence
from itertools import islice

from shelter.i18n.translator import Translator
from shelter.narration.item import Item
from shelter.rules.phases import Seat

MOST_NAMED = 4


def poll_item(totals: Mapping[Seat, int], names: Sequence[str], t: Translator) -> Item:
    """`totals` have the most first. Counts, since rounded shares would make a narrow lead look like a tie."""
    named = [t("poll-total", name=names[seat], count=total) for seat, total in islice(totals.items(), MOST_NAMED)]
    text = " · ".join([*named, "…"] if len(totals) > MOST_NAMED else named)
    return Item(text or t("poll-empty"), "eye", t("poll-votes", count=sum(totals.values())), "poll")
