"""A table's state as JSON. Most of it is cards, which seldom change, so those parts are encoded once."""

import msgspec
from msgspec.structs import replace

from shelter.state.model import TableState


class SnapshotEncoder:
    """For one table. It gives the same bytes as `msgspec.json.encode`."""

    def __init__(self) -> None:
        self._parts: dict[int, tuple[object, msgspec.Raw]] = {}
        """Those of the last state, by `id`. Each is held, so that no other takes its id."""

    def encode(self, state: TableState) -> bytes:
        before, self._parts = self._parts, {}

        def once(part: object) -> msgspec.Raw:
            self._parts[id(part)] = known = before.get(id(part)) or (part, msgspec.Raw(msgspec.json.encode(part)))
            return known[1]

        if game := state.game:
            cards = {"catastrophe": once(game.catastrophe), "reserve": once(game.reserve)}
            state = replace(state, game=replace(game, players=tuple(map(once, game.players)), **cards))
        return msgspec.json.encode(state)
