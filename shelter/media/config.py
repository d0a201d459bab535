"""What the operator decides about the relay."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RelayConfig:
    host: str
    """The address that the relay binds."""

    port: int
    """The one port, UDP and TCP, that carries every call but those on WebSockets."""

    announce: tuple[str, ...]
    """The IP addresses that browsers are told to dial, the most likely first."""

    turn_urls: tuple[str, ...] = ()
    """The operator's coturn, for networks that block UDP: `turn:` and `turns:` URLs."""

    turn_secret: str | None = None
    """coturn's `static-auth-secret`, from which time-limited credentials are made."""

    spectator_kbps: int = 4000
    """The upload that all the spectators of one table may take together."""

    upload_mbps: float | None = None
    """The most that all calls together may send."""

    relays: int | None = 1
    """The most processes. None is one for each core."""

    most_load: float = 0.7
    """The share of a core past which a relay takes no new table, since its delay would grow."""
