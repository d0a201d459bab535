"""The audience's poll, as the table sees it during a ballot."""

from shelter.narration.poll import poll_item
from shelter.pages.components import Items
from shelter.pages.table.session import TableSession


def audience_poll(session: TableSession) -> None:
    audience, items = session.table.audience, Items("news", text_id="poll")

    def draw(_moment: str = "") -> None:
        poll = audience.poll
        shown = poll and (audience.size or poll.totals) and poll.moment == session.view.moment
        items.items = (poll_item(poll.totals, session.view.names, session.t),) if poll and shown else ()

    # Votes are not the table's news, or each would redraw every page.
    unwatch = audience.listen(lambda: None if items.is_deleted else draw())
    session.page.client.on_delete(lambda: unwatch())
    session.follow(items, lambda view: draw(view.moment))
