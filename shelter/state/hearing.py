"""Who is heard at a table: the rules of the call, worked out from a view."""

from shelter.state.model import PersonId
from shelter.state.view import TableView


def is_silent(view: TableView, person: PersonId | None) -> bool:
    """Of the devices in one room, only one plays and captures sound. Around a television, it is that."""
    return view.call.television or (person in view.one_room and person != room_device(view))


def heard_through_another(view: TableView) -> list[int]:
    """The slots of those whose voices the room's device picks up."""
    if not view.one_room or room_device(view) not in people_heard(view):
        return []
    return [each.slot for each in view.callers if each.slot is not None and is_silent(view, each.person)]


def people_heard(view: TableView) -> set[PersonId | None]:
    heard = {each.person for seat, each in enumerate(view.members) if not each.muted and _may_talk(view, seat)}
    if view.moderator and not view.moderator.muted:
        heard.add(view.moderator.person)
    if heard.isdisjoint(view.one_room):
        return heard
    return heard.difference(view.one_room) | {room_device(view)}


def _may_talk(view: TableView, seat: int) -> bool:
    game = view.game
    if game is None or game.ending or seat == game.speaker:
        return True
    if view.call.speaker_alone and game.speaker is not None and not game.clock.holds:
        return False
    return game.seats[seat].alive or not view.call.silence_eliminated


def room_device(view: TableView) -> PersonId | None:
    """A player's if there is one, since a spectator's has no microphone."""
    players = {each.person for each in view.callers if each.online and not each.muted}
    online = players | {each.person for each in view.spectators if each.online}
    return next((person for group in (players, online) for person in view.one_room if person in group), None)
