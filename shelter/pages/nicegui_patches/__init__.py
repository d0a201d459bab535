"""Every use of NiceGUI's and Engine.IO's private names. Each file says what it gains or guards.

The releases are pinned exactly, and tests/pages/test_nicegui_patches.py fails when their code changes.
"""

from pathlib import Path

import nicegui.client
import nicegui.run
from fastapi import FastAPI
from starlette.templating import Jinja2Templates

from shelter.pages.nicegui_patches import closing, outbox, sockets
from shelter.pages.nicegui_patches.elements import TextTag
from shelter.pages.nicegui_patches.middleware import replace_middleware

__all__ = ["TextTag", "replace_middleware", "tune_nicegui"]


def tune_nicegui(app: FastAPI) -> None:
    """Call it before any page is built."""
    # Its own template loads Quasar, which is half of a first visit's weight.
    nicegui.client.templates = Jinja2Templates(Path(__file__).parents[1] / "templates")
    # Its pool of processes, which we never use, would start one more Python to watch over it.
    nicegui.run.setup = lambda: None
    outbox.install()
    sockets.install()
    closing.install(app)
