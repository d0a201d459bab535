"""What a page may say to the relay, and the credentials that it is given."""

from unittest.mock import Mock, call, create_autospec

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shelter.i18n.translator import LANGUAGES, translator
from shelter.media.client import Line
from shelter.media.config import RelayConfig
from shelter.media.plan import SLOTS
from shelter.media.turn import CREDENTIAL_LIFETIME, ice_servers
from shelter.pages.call.elements import CALL_TEXTS, CHECK_TEXTS
from shelter.pages.call.signals import DIAL_WEIGHT, MAX_ANSWER_LENGTH, SIGNALS, Signals


@pytest.fixture
def line():
    return create_autospec(Line, instance=True)


def test_a_signal_cannot_name_another_person_or_room(line):
    Signals(line).take({"type": "Dial", "take_over": True, "person": "boris", "room": "other"})
    assert line.mock_calls == [call.dial(take_over=True, socket=False, keep=())]


@pytest.mark.parametrize(
    "message",
    [
        None,
        "Dial",
        {"type": "SetPlan"},
        {"type": "Dial"},
        {"type": "Dial", "take_over": True, "keep": [1, 2, 3]},
        {"type": "Punch", "peer": 1, "host": "router.local", "port": 5000},
        {"type": "Want", "slots": [SLOTS]},
        {"type": "Want", "slots": [0], "small": [SLOTS]},
        {"type": "Want", "slots": [0] * (SLOTS + 1)},
        {"type": "Want", "slots": ["1"]},
        {"type": "Answer", "peer": 1, "sdp": "x" * (MAX_ANSWER_LENGTH + 1)},
        {"type": "Answer", "peer": 1, "sdp": "\ud800"},
        {"type": "Publish", "microphone": 1, "camera": None},
    ],
    ids=lambda message: ascii(message)[:40],
)
def test_a_malformed_signal_changes_nothing(line, message):
    assert Signals(line).take(message) is None
    assert not line.mock_calls


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.sampled_from(["Dial", "Answer", "Punch", "Want", "Publish"]),
    st.dictionaries(
        st.sampled_from(["take_over", "peer", "sdp", "slots", "microphone", "camera"]),
        st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=3),
    ),
)
def test_any_signal_is_either_passed_on_or_ignored(kind, fields):
    line = Mock(Line)
    accepted = Signals(line).take({"type": kind, **fields})
    assert len(line.mock_calls) == (accepted is not None)


def test_dialling_is_limited_and_the_limit_passes(line):
    now = 0
    signals = Signals(line, clock=lambda: now)
    for _ in range(100):
        signals.take({"type": "Dial", "take_over": False})
    assert line.dial.call_count == SIGNALS.burst // DIAL_WEIGHT
    now += 1
    assert signals.take({"type": "Dial", "take_over": False})


def test_without_turn_a_browser_is_sent_to_no_other_server():
    assert ice_servers(RelayConfig("127.0.0.1", 1, ()), now=0) == []


def test_turn_credentials_expire_and_do_not_hold_the_secret():
    (server,) = ice_servers(RelayConfig("127.0.0.1", 1, (), ("turn:127.0.0.1",), "the secret"), now=1000)
    assert server["username"].startswith(f"{1000 + CREDENTIAL_LIFETIME}:")
    assert "the secret" not in str(server)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_of_the_call_is_translated(language):
    assert all(translator(language)(f"call-{name}") for name in (*CALL_TEXTS, *CHECK_TEXTS))
