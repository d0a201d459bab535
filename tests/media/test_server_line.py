"""The server's own upload: found, shared among tables and won back."""

import math

import pytest

from harness.waiting import until
from shelter.media import messages
from shelter.media.config import RelayConfig
from shelter.media.line_estimator import HEADROOM, ONE_MORE_VOICE, LineEstimator, Traffic
from shelter.media.upload_budget import divide
from tests.media import simulated_line
from tests.media.guests import plan_for
from tests.media.simulated_line import Pipe, SimulatedServer
from tests.media.test_several_relays import dial, gauge

pytestmark = pytest.mark.usefixtures("clear_table")


@pytest.mark.parametrize("buffer_seconds", [1.0, 0.05])
def test_a_narrow_line_is_found_kept_to_without_flapping_and_won_back(buffer_seconds):
    server = SimulatedServer(12)
    server.run(3)
    server.line = Pipe(4000, buffer_seconds)
    server.run(10)
    steady = server.run(30)
    assert server.told()[-1].cause == "line" and server.told()[-1].mbps == pytest.approx(4, rel=0.12)
    assert 2800 < steady.kbps < 3700 and steady.worst_queue < 0.3
    assert steady.sound_lost <= (0 if buffer_seconds == 1 else 30 * 20 * 33 * 0.01)
    assert len(steady.pictures) <= 3 and not steady.speaker_withheld
    assert all(steady.pictures.count(each) == 1 for each in steady.pictures)
    assert "poor-link" not in {phone.peer.shortfall for phone in server.phones}

    server.line.kbps = 50_000
    server.run(45)
    assert server.told()[-1] is None and {phone.peer.shortfall for phone in server.phones} == {None}


@pytest.mark.parametrize("wide_for", [1, 1.2, 4.1])
def test_the_keyframes_of_a_new_speaker_cost_nobody_the_picture(wide_for):
    server = SimulatedServer(12)
    server.run(wide_for)
    server.line = Pipe(4000)
    server.run(10)
    for speaker in range(1, 8):
        server.give_floor(speaker)
        turn = server.run(5)
        assert not turn.speaker_withheld and not turn.sound_lost and turn.worst_queue < 0.4


@pytest.mark.parametrize(
    ("unlucky", "host"),
    [([3], lambda number: f"8.0.0.{number}"), (range(1, 6), lambda number: f"8.0.0.{min(number, 1)}")],
    ids=["one friend on bad LTE", "five in one flat"],
)
def test_others_links_are_not_taken_for_ours(unlucky, host):
    server = SimulatedServer(6, host=host)
    server.run(3)
    for slot in unlucky:
        server.phones[slot].pipe = Pipe(400)
    server.run(10)
    assert server.budget.kbps == math.inf and server.told() == []


def test_browsers_on_the_servers_own_machine_say_nothing_of_its_line():
    server = SimulatedServer(4, host=lambda _: "127.0.0.1")
    server.line = Pipe(1000)
    server.run(5)
    assert server.budget.kbps == math.inf


def test_friends_in_the_hosts_own_room_do_not_hide_a_full_line():
    server = SimulatedServer(6, host=lambda number: f"192.168.0.{number}" if number < 3 else f"8.0.0.{number}")
    server.run(3)
    uplink = Pipe(1500)
    for phone in server.phones[3:]:
        phone.pipe = uplink
    server.run(10)
    assert server.told()[-1].cause == "line"


def test_random_loss_on_the_servers_wifi_never_costs_the_speaker():
    server = SimulatedServer(6)
    server.line.loss = 0.12
    server.run(20)
    assert all(phone.sees_speaker for phone in server.phones)


@pytest.mark.parametrize("effort", [1, 1.35])
def test_a_ceiling_holds_for_all_tables_together_and_each_keeps_its_speaker(effort):
    server = SimulatedServer(8, 4, ceiling_mbps=4)
    for phone in server.phones:
        phone.effort = effort
    server.run(15)
    assert 3000 < server.run(5).kbps <= 4050
    assert all(phone.sees_speaker for phone in server.phones)
    assert server.told(0) == server.told(1) == [messages.Limit("ceiling", 4)]


@pytest.mark.parametrize(
    ("kbps", "large", "small"),
    [
        (600, 300, 300),
        (1400, 1000, 400),
        (2200, 1400, 800),
        (5000, 3100, 1900),
        (9000, 6500, 2500),
        (11_000, 8000, 3000),
    ],
)
def test_no_table_gets_a_step_until_all_have_the_one_before(kbps, large, small):
    demands = {"large": (1000, 2000, 6000, 7500), "small": (400, 800, 2000, 2500)}
    assert divide(kbps, demands) == {"large": large, "small": small}


@pytest.mark.parametrize("relay_config", [RelayConfig("127.0.0.1", 0, ("127.0.0.1",), upload_mbps=0.6, relays=2)])
async def test_a_call_that_would_take_anothers_voices_is_turned_away(relay, guest):
    relay.plan("one", plan_for("anna", "boris"))
    anna, boris = await guest("anna", "one").join(), await guest("boris", "one").join()
    await until(lambda: gauge(relay, "upload_bits_per_second"), doing=anna.say)
    assert boris.heard(0) and gauge(relay, "upload_max_bits_per_second") == 540_000
    assert (await dial(relay, "other")).reason == "full"


def test_with_few_receipts_from_calm_links_no_byte_is_counted_as_delivered_twice(monkeypatch):
    monkeypatch.setattr(simulated_line, "ONE_RECEIPT_IN", 16)
    server = SimulatedServer(6)
    server.run(4)
    usages, note = [], server.budget.note
    server.budget.note = lambda by_room, *rest: usages.extend(by_room.values()) or note(by_room, *rest)
    server.run(12)
    assert any(len(usage.links) < 6 for usage in usages)
    assert sum(each.delivered for each in usages) == pytest.approx(sum(each.sent for each in usages), rel=0.1)


@pytest.mark.parametrize(("delivered", "first_cut"), [(2700, ONE_MORE_VOICE * 2400 / HEADROOM), (1500, 1500)])
def test_a_first_measure_just_short_of_the_speakers_picture_is_believed_only_the_second_time(delivered, first_cut):
    line, links = LineEstimator(), [messages.Link(f"8.0.0.{each}", 0.3, 0) for each in range(12)]
    capacities = []
    for beat in range(8):
        line.note(Traffic(sent=4000, delivered=delivered, least=2400, wanted=8000, links=links), math.inf, beat / 2)
        capacities.append(line.capacity)
    assert (capacities[1], capacities[-1]) == (pytest.approx(first_cut), delivered)
