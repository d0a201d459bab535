"""The audience's poll, as the table sees it during a ballot."""

from shelter.narration.poll import poll_item
from shelter.pages.components import Items
from shelter.pages.table.session import TableSession
from shelter.state.view import TableView


def audience_poll(session: TableSession) -> None:
    audience, items = session.table.audience, Items("news", text_id="poll")

    def draw(view: TableView) -> None:
        poll, moment, names = audience.poll, view.moment, view.names
        shown = poll and (audience.size or poll.totals) and poll.moment == moment
        items.items = (poll_item(poll.totals, names, session.t),) if poll and shown else ()

    # Votes are not the table's news, or each would redraw every page.
    unwatch = audience.listen(lambda: None if items.is_deleted else draw(session.view))
    session.page.client.on_delete(lambda: unwatch())
    session.follow(items, draw)
