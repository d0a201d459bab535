"""Styles, fonts and pictures. Their addresses carry a digest of them, so browsers can keep them for good."""

import hashlib
from functools import cache
from pathlib import Path
from urllib.parse import quote

import nicegui

PAGES = Path(__file__).parent
STATIC = PAGES / "static"
LAYERS = "@layer base, components, features, screen;"
"""A later layer wins. Each stylesheet sits beside its feature and names its layer."""
FOR_GOOD = "public, max-age=31536000, immutable"


def asset(name: str) -> str:
    """The path at which a file under `static/`, or `shelter.css`, is served."""
    return f"/static/{edition()}/{name}"


def emblem(catastrophe_id: str) -> str:
    return asset(f"emblems/{catastrophe_id if catastrophe_id in _emblems() else 'unknown'}.svg")


@cache
def stylesheet() -> str:
    """Every stylesheet and icon in one request. `data-icon="NAME"` draws `icons/NAME.svg` before an element."""
    icons = (
        f'[data-icon="{path.stem}"]{{--icon:url("data:image/svg+xml,{quote(_read(path).strip(), safe=" =/:,")}")}}'
        for path in sorted((STATIC / "icons").glob("*.svg"))
    )
    return "\n".join([LAYERS, *map(_read, sorted(PAGES.rglob("*.css"))), *icons])


@cache
def edition() -> str:
    digest = hashlib.sha256(stylesheet().encode())
    for path in sorted(STATIC.rglob("*.*")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


@cache
def script_edition() -> str:
    """It changes with anything that an open page has loaded."""
    digest = hashlib.sha256(f"{edition()} {nicegui.__version__}".encode())
    for path in sorted([*PAGES.rglob("*.js"), *PAGES.rglob("*.html")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


@cache
def _emblems() -> frozenset[str]:
    return frozenset(path.stem for path in (STATIC / "emblems").glob("*.svg"))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
