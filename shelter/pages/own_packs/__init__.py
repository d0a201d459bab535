"""Packs of a host's own in the lobby: pasting or uploading one, seeing what was understood, and choosing it."""

from shelter.pages.own_packs.picker import pack_picker
from shelter.pages.own_packs.routes import add_routes

__all__ = ["add_routes", "pack_picker"]
