"""A table has one owner at a time: the node that its row names, for as long as that node's own row has not expired.

Expiry only decides when another node may take the table. What keeps a former owner out is the epoch, which every
taking raises and every save checks. So no save depends on anyone's clock.
"""

from dataclasses import dataclass, field

from sqlalchemy import Double, cast, extract, func
from sqlmodel import Session, col, select, update

from shelter.state.schema import NodeRow, TableRow

DATABASE_NOW = cast(extract("epoch", func.clock_timestamp()), Double)
"""PostgreSQL's clock, in Unix seconds. The nodes' own clocks need not agree."""


class Elsewhere(Exception):
    """Another node owns the table. It is no refusal: the request is to be sent there."""

    def __init__(self, owner: NodeRow, seconds_left: float) -> None:
        super().__init__()
        self.owner, self.seconds_left = owner, seconds_left


@dataclass(eq=False)
class Lease:
    """The right to write one table."""

    epoch: int
    revision: int
    """Of the last save that is known to be stored. The next is stored only on top of it."""
    unanswered: set[int] = field(default_factory=set)
    """Saves since then that failed. If the connection was lost as one committed, it is stored all the same."""

    @property
    def next_revision(self) -> int:
        return max(self.unanswered, default=self.revision) + 1

    def confirm(self, revision: int) -> None:
        self.revision = revision
        self.unanswered.clear()

    def is_broken_by(self, epoch: int, revision: int) -> bool:
        """Whether a row that has these is ahead of the table in memory."""
        return epoch != self.epoch or revision in self.unanswered


def lock_if_free(session: Session, table_id: str, node_id: str) -> TableRow | None:
    """The table's row, which this transaction may then `take`."""
    # Once before the lock, so as not to hold up a living owner; and once under it, since another may have been first.
    _check_free(session, table_id, node_id)
    row = session.get(TableRow, table_id, with_for_update={"key_share": True})
    _check_free(session, table_id, node_id)
    return row


def take(row: TableRow, node_id: str) -> None:
    row.node_id, row.epoch = node_id, row.epoch + 1


def release(session: Session, table_id: str, lease: Lease) -> None:
    ours = (col(TableRow.id) == table_id) & (col(TableRow.epoch) == lease.epoch)
    session.exec(update(TableRow).where(ours).values(node_id=None))


def broken(session: Session, leases: dict[str, Lease]) -> list[str]:
    """The ids of those tables that have been taken, deleted, or saved without their owner learning of it."""
    query = select(TableRow.id, TableRow.epoch, TableRow.revision).where(col(TableRow.id).in_(leases))
    stored = {table_id: (epoch, revision) for table_id, epoch, revision in session.exec(query)}
    return [each for each, lease in leases.items() if each not in stored or lease.is_broken_by(*stored[each])]


def _check_free(session: Session, table_id: str, node_id: str) -> None:
    owner = select(NodeRow, NodeRow.expires_at - DATABASE_NOW).join(TableRow, col(TableRow.node_id) == NodeRow.id)
    found = session.exec(owner.where(TableRow.id == table_id, NodeRow.id != node_id)).first()
    if found and found[1] > 0:
        # The rollback would otherwise blank it.
        session.expunge(found[0])
        raise Elsewhere(*found)
