"""The call on a page: its buttons, the picture in each tile, and the check of one's devices."""

from shelter.pages.call.elements import Call, Camera, DeviceCheck

__all__ = ["Call", "Camera", "DeviceCheck"]
