"""Time-limited credentials for the operator's coturn (its `use-auth-secret` scheme)."""

import base64
import hmac
import secrets

from shelter.media.config import RelayConfig

# coturn checks the expiry again whenever a browser refreshes its allocation, so this must outlast an evening.
CREDENTIAL_LIFETIME = 12 * 3600


def ice_servers(config: RelayConfig, now: float) -> list[dict[str, object]]:
    """The `iceServers` of a browser's connection. Without TURN it is empty, and no third party is contacted."""
    if not config.turn_urls or not config.turn_secret:
        return []
    username = f"{int(now) + CREDENTIAL_LIFETIME}:{secrets.token_hex(4)}"
    digest = hmac.digest(config.turn_secret.encode(), username.encode(), "sha1")
    return [{"urls": list(config.turn_urls), "username": username, "credential": base64.b64encode(digest).decode()}]
