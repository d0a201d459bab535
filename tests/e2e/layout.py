"""What the tests of the layout share, whatever their browser."""

from pathlib import Path

LAYOUT = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
SOFA = Path(__file__).with_name("sofa.js").read_text(encoding="utf-8")
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
SMALL_SIZES = [{"width": width, "height": height} for width, height in ((320, 568), (260, 440), (180, 370))]
"""The smallest iPhone, and phones zoomed to 150% and 200%."""
LONG_NAMES = ("Константин Константиныч", "Ш" * 24, "Maximilian Featherstone")
NEXT_FRAME = "new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))"
STILL = (
    "document.getAnimations().every((each) => each.playState !== 'running' || each.effect.getTiming().duration > 1000)"
)
HOLD_BUBBLES = """document.getAnimations().filter((each) => each.animationName === "linger")
  .forEach((each) => each.playState === "running" && Object.assign(each, { currentTime: 0, playbackRate: 0 }))"""
"""One that has begun to fade has too little contrast."""
AS_WITH_A_CALL = "(on) => document.querySelector('.table').toggleAttribute('data-no-call', !on)"
"""The tests' tables have the call off, to spare the CPU, and most real ones have it on."""
