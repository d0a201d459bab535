"""The host's folded card for who speaks when."""

from nicegui.events import GenericEventArguments

from shelter.pages.components import Button, Node
from shelter.pages.table.lobby.folded_card import folded_card
from shelter.pages.table.lobby.rule_controls import rule_control
from shelter.pages.table.session import TableSession
from shelter.rules.house_rules import HOUSE_RULES
from shelter.state.lobby_commands import MoveSeat, ShuffleSeats
from shelter.state.view import TableView


class SeatOrder(Node, component="seat_order.js"):
    """One element however many are seated. Its `seats` are a slot and a name each."""


def order_card(session: TableSession) -> None:
    t, page = session.t, session.page

    async def move(event: GenericEventArguments) -> None:
        match event.args:
            case [int(slot), int(place)]:
                with page.refusals():
                    await session.submit(MoveSeat(slot, place))

    async def shuffle(_moment: str) -> None:
        with page.refusals():
            await session.submit(ShuffleSeats(page.services.new_seed()))

    def draw(view: TableView) -> None:
        hint.text = t(f"house-order-{view.options.order}-text")
        seats.props["seats"] = [(each.slot, each.name) for each in view.members]

    with folded_card(session, "order", lambda view: t(f"house-order-{view.options.order}")):
        rule_control(session, HOUSE_RULES["order"])
        hint = Node("p", "hint")
        seats = SeatOrder(None, "seat-order", texts={name: t(f"seat-{name}") for name in ("place", "up", "down")})
        seats.on("move", move)
        Button(t("shuffle-seats"), shuffle, data_icon="dice", testid="shuffle-seats")
    session.follow(seats, draw)
