"""A moderator's acts in words, for the log and the presenter alike."""

from collections.abc import Callable

from shelter.i18n.translator import Translator
from shelter.narration.item import Item
from shelter.narration.phrases import trait_name
from shelter.rules.moderator_acts import Act, DealTrait, OpenVote, SetSeats
from shelter.rules.phases import Seat


def act_item(act: Act, names: list[str], t: Translator) -> Item:
    return Item(t(f"log-{act_id(act)}", **act_arguments(act, names.__getitem__, t)), "moderator", kind="event")


def act_id(act: Act) -> str:
    return f"act-{act.__struct_config__.tag}"


def act_arguments(act: Act, name_of: Callable[[Seat], str], t: Translator) -> dict[str, str | int]:
    match act:
        case OpenVote():
            return {}
        case SetSeats(seats):
            return {"seats": seats}
        case DealTrait(seat, trait):
            return {"name": name_of(seat), "trait": trait_name(trait, t)}
        case _:
            return {"name": name_of(act.seat)}
