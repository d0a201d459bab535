"""The watch-only pages. They are plain HTML and one WebSocket, since hundreds may follow one table."""

from shelter.pages.audience.routes import PAGE_PATHS, add_routes

__all__ = ["PAGE_PATHS", "add_routes"]
