"""A table's public view, worked out once for all its pages. A view that holds a secret is never kept."""

from shelter.state.model import TableState
from shelter.state.view import TableView, sharing_with


class ViewCache:
    def __init__(self) -> None:
        self._view: TableView | None = None
        self._state: TableState | None = None
        """What the view is of. None once something else that it shows has changed, such as who is online."""

    def get(self, state: TableState) -> TableView | None:
        return self._view if state is self._state else None

    def put(self, state: TableState, view: TableView) -> TableView:
        self._view, self._state = sharing_with(self._view or view, view), state
        return self._view

    def advance(self, shown: TableView, state: TableState, view: TableView) -> None:
        """`view` was made from `shown` for the next state, so it is outdated if `shown` has been since."""
        is_current = self._state is not None and self._view is shown
        self._view, self._state = view, state if is_current else None

    def outdate(self) -> None:
        self._state = None
