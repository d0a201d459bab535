"""The call on a page: its buttons, the picture in each tile, and the check of one's devices."""

from shelter.pages.call.elements import Call, DeviceCheck
from shelter.pages.call.socket_route import add_routes

__all__ = ["Call", "DeviceCheck", "add_routes"]
