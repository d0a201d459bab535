"""What the tests of the layout share, whatever their browser."""

from pathlib import Path

LAYOUT = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
LONG_NAMES = ("Константин Константиныч", "Ш" * 24, "Maximilian Featherstone")
STILL = (
    "document.getAnimations().every((each) => each.playState !== 'running' || each.effect.getTiming().duration > 1000)"
)
