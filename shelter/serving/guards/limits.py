"""Every size and rate at the level of HTTP and the socket. docs/limits.md states the same figures."""

from shelter.rate_limit import Rate

HEAD_BYTES = 64_000
BODY_BYTES = 2_000_000
UPLOAD_BYTES = 21_000_000
"""For the addresses that take packs. They read no body until they know its sender."""
REQUEST_SECONDS = 120
"""For a request to arrive whole."""
BUILD_SECONDS = 15

MESSAGE_BYTES = 64_000
FRAME_BYTES = 256_000
"""A larger message is not even read, so its sender cannot be told why the socket closed."""
MESSAGES = Rate(burst=200, per_second=50)
DROPPED_MESSAGES = Rate(burst=200, per_second=1)
"""Past this the socket is closed."""

# A full table is 20 players, 50 spectators and 5 screens, and all of them may share one address.
PAGES_PER_ADDRESS = 300
SOCKETS_PER_ADDRESS = 600
CONNECTIONS_PER_ADDRESS = 1_000
PAGE_LOADS = Rate(burst=600, per_second=5)
TRIAL_CALLS = Rate(burst=150, per_second=0.5)

SPARE_PAGES = 500
PAGES_PER_TABLE = 30
SOCKETS_PER_PAGE = 2
"""A phone that changes its network has a new socket before the old one is known to be dead."""
CONNECTIONS_PER_PAGE = 4
SHARED_CONNECTIONS = 1_500
"""To the shared address, apart from the rest. More than the strangers in a tunnel may hold as pages' sockets."""


def most_pages(max_tables: int) -> int:
    return SPARE_PAGES + PAGES_PER_TABLE * max_tables
