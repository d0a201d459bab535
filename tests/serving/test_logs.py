import logging
import sys

import pytest

from shelter.serving.logs import FROM_ONE_PLACE, DiscreetFormatter, Thinning

TOKEN = "Zq3xV9_kLm-P0aBcDeFgHiJkLmNoPqRsTuVwXyZ01234"


def record(message, *arguments, error=None, name="library", line=1):
    try:
        if error:
            raise error
    except Exception:
        return logging.LogRecord(name, logging.ERROR, "file.py", line, message, arguments, sys.exc_info())
    return logging.LogRecord(name, logging.WARNING, "file.py", line, message, arguments, None)


def written(*arguments, **options):
    return DiscreetFormatter(["open.sesame"]).format(record(*arguments, **options))


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("https://game.test/t/123456789012/tv not found", "123456789012"),
        ("https://game.test/shelter/T/1234%205678%209012", "5678"),
        ("no table 123456789012", "123456789012"),
        ("no table 1234 5678 9012", "5678"),
        *((f"GET /{link}/{TOKEN}", TOKEN) for link in ("move", "pack", "c", "w", "operator")),
        (f"GET /voice/{TOKEN}.mp3", TOKEN),
        ("GET /_nicegui_ws/socket.io/?client_id=hush", "hush"),
        ("client 0b9d3f0e-6c1a-4f5e-9a52-3d1c2b4a5e6f is gone", "0b9d3f0e"),
        (f"bad header shelter_device={TOKEN}; x=1", TOKEN),
        ("the code is open.sesame!", "sesame"),
    ],
)
def test_a_careless_library_gives_nothing_away(text, secret):
    assert secret not in written("%s", text)
    assert secret not in written("failed", error=RuntimeError(text))


def test_an_ordinary_message_is_left_readable():
    text = "Cannot write /var/lib/shelter/media/voice/x.onnx (No space left on device), 12 so far."
    assert written(text).endswith(f" WARNING {text}")


def test_an_error_that_could_quote_a_card_is_named_with_its_place_alone():
    error = TypeError("takes 2 arguments")
    error.__cause__ = ExceptionGroup("tasks", [KeyError("closed card")])
    text = written("failed", error=error)
    assert "closed card" not in text
    assert all(part in text for part in ("KeyError", "in record", "TypeError: takes 2 arguments"))
    assert "closed card" not in written(ValueError("closed card"))
    assert "closed card" not in written("Exception in callback show('closed card')", name="asyncio")


def test_a_fault_that_recurs_is_thinned_and_hides_no_other():
    thinning = Thinning()
    passed = sum(bool(thinning.filter(record("again"))) for _ in range(1000))
    assert FROM_ONE_PLACE.burst <= passed < 2 * FROM_ONE_PLACE.burst
    assert thinning.filter(record("another", line=2))
