"""Everything that the pages work with. `shelter.app` puts it together."""

from collections.abc import Callable
from dataclasses import dataclass

from shelter.address import PublicAddress
from shelter.media.client import Relay
from shelter.media.voice import Voice
from shelter.narration.retelling.narrator import Narrator
from shelter.pages.call.membership import Rooms
from shelter.serving.sharing.control import Sharing
from shelter.settings import Settings
from shelter.state.access import Access
from shelter.state.address_change import AddressChange
from shelter.state.browser_handover import Handovers
from shelter.state.clubs import Clubs
from shelter.state.history import History
from shelter.state.nodes import Nodes
from shelter.state.notes import Notes
from shelter.state.pack_library import PackLibrary
from shelter.state.people import People
from shelter.state.retention import Retention
from shelter.state.store import Store
from shelter.state.tables import Tables
from shelter.state.timing import Time


@dataclass(frozen=True, kw_only=True)
class Services:
    settings: Settings
    sharing: Sharing
    address_change: AddressChange
    time: Time
    new_seed: Callable[[], str]
    access: Access
    store: Store
    nodes: Nodes | None
    """None on SQLite."""
    people: People
    handovers: Handovers
    tables: Tables
    notes: Notes
    pack_library: PackLibrary
    history: History
    clubs: Clubs
    narrator: Narrator
    retention: Retention
    relay: Relay
    rooms: Rooms
    voice: Voice

    @property
    def address(self) -> PublicAddress:
        """It changes when the server is shared."""
        return self.sharing.address
