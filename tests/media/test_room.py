"""Who hears and sees whom."""

from dataclasses import replace

import pytest

from shelter.media.messages import Roster
from shelter.media.plan import SLOTS
from shelter.media.qualities import SOUND_KBPS
from shelter.media.relay.room import SPEAKER_KBPS, THUMBNAIL_KBPS
from tests.media.guests import plan_for


def everyone_talks(table):
    for seat in table.seats:
        seat.peer.srtp.media.clear()
    for seat in table.seats:
        seat.say()
        seat.show_keyframe()


def hears(seat):
    return [slot for slot in range(SLOTS) if seat.heard(slot)]


def sees(seat):
    return [slot for slot in range(SLOTS) if seat.seen(slot)]


def test_only_the_slots_in_the_plan_are_heard_though_all_are_seen(clear_table):
    table = clear_table(plan_for("anna", "boris", "vera", heard={1}))
    everyone_talks(table)
    assert [hears(seat) for seat in table.seats] == [[1], [], [1]]
    assert [sees(seat) for seat in table.seats] == [[1, 2], [0, 2], [0, 1]]


def test_a_viewer_gets_only_the_video_on_their_screen_and_all_the_sound(clear_table):
    table = clear_table(plan_for("anna", "boris", "vera", "gleb", speaker=1))
    anna, boris, *_ = table.seats
    anna.want(3, 9)
    boris.want()
    everyone_talks(table)
    assert (sees(anna), hears(anna)) == ([3], [1, 2, 3])
    assert (sees(boris), hears(boris)) == ([], [0, 2, 3])


def test_a_watcher_gets_sound_and_the_speakers_picture_and_sends_nothing(clear_table):
    table = clear_table(plan_for("anna", "boris", watchers=["guest"], speaker=1))
    anna, _, guest = table.seats
    everyone_talks(table)
    assert (hears(guest), sees(guest)) == ([0, 1], [1])
    assert (hears(anna), sees(anna)) == ([1], [1])


@pytest.mark.parametrize("speaker", [None, 1])
def test_a_shared_screen_gets_every_picture_whether_or_not_anyone_has_the_floor(clear_table, speaker):
    plan = plan_for("anna", "boris", "vera", watchers=["guest", "tv"], speaker=speaker)
    table = clear_table(replace(plan, screens=frozenset({"tv"})))
    *_, guest, screen = table.seats
    everyone_talks(table)
    assert (hears(screen), sees(screen)) == ([0, 1, 2], [0, 1, 2])
    assert sees(guest) == ([] if speaker is None else [speaker])


@pytest.mark.parametrize(
    ("pictures", "thumbnails", "seen"),
    [(1, 0, [[], [1], []]), (3, 1, [[1], [0, 1], [1]]), (3, 3, [[1], [0, 1, 2], [0, 1]])],
)
def test_shared_screens_come_first_but_stay_within_the_spectators_budget(clear_table, pictures, thumbnails, seen):
    plan = plan_for("anna", "boris", "vera", watchers=["guest", "tv", "tv2"], speaker=1)
    budget = 3 * SOUND_KBPS + pictures * SPEAKER_KBPS + thumbnails * THUMBNAIL_KBPS
    table = clear_table(replace(plan, screens=frozenset({"tv", "tv2"})), spectator_kbps=budget)
    everyone_talks(table)
    assert [sees(seat) for seat in table.seats[3:]] == seen


def test_a_watcher_who_takes_a_slot_sends_and_a_player_who_leaves_one_stops(clear_table):
    table = clear_table(plan_for("anna", "boris", watchers=["guest"]))
    anna, _, guest = table.seats
    table.follow(plan_for("anna", None, "guest", watchers=["boris"]))
    everyone_talks(table)
    assert (hears(anna), sees(anna), sees(guest)) == ([2], [2], [0])


def test_spectators_share_their_budget_sound_first(clear_table):
    table = clear_table(plan_for("anna", watchers="abc", speaker=0), spectator_kbps=3 * SOUND_KBPS + SPEAKER_KBPS)
    everyone_talks(table)
    assert [(hears(seat), sees(seat)) for seat in table.seats[1:]] == [([0], [0]), ([0], []), ([0], [])]
    assert [seat.shortages()[-1:] for seat in table.seats[1:]] == [[], ["no-room-for-video"], ["no-room-for-video"]]


def test_a_spectator_beyond_the_budget_gets_nothing_and_is_told(clear_table):
    table = clear_table(plan_for("anna", "boris", watchers="ab", speaker=0), spectator_kbps=SOUND_KBPS)
    everyone_talks(table)
    _, boris, early, late = table.seats
    assert (hears(early), hears(late), late.shortages()) == ([0, 1], [], ["no-room-for-sound"])
    assert (hears(boris), sees(boris)) == ([0], [0])


def test_the_spectators_budget_counts_what_the_speaker_really_sends(clear_table):
    table = clear_table(plan_for("anna", watchers="ab", speaker=0), spectator_kbps=2 * (SOUND_KBPS + SPEAKER_KBPS))
    anna, early, late = table.seats
    for _ in range(50):
        for _ in range(round(1.7 * SPEAKER_KBPS * 12.5 / 1164)):
            anna.show(bytes(1100))
        table.wait(0.1)
    assert (early.shortages(), late.shortages()) == ([], ["no-room-for-video"])


def test_everyone_is_told_who_is_muted_and_a_camera_that_is_off_is_not_forwarded(clear_table):
    table = clear_table(plan_for("anna", "boris", "vera"))
    anna, boris, vera = table.seats
    boris.peer.microphone_on = vera.peer.camera_on = False
    table.notices.clear()
    table.room.route(table.now)
    table.room.route(table.now)
    assert table.notices == [Roster(seat.peer.id, (0, 1, 2), (0, 2), (0, 1)) for seat in table.seats]
    everyone_talks(table)
    assert sees(anna) == [1]


def test_a_starved_viewer_keeps_the_speaker_the_loudest_voices_and_first_words_and_nobody_else_loses_any(clear_table):
    table = clear_table(plan_for(*"abcdefgh", speaker=1))
    starved, neighbour, *_ = table.seats
    starved.peer.downlink.budget, silent = 0, 7
    starved.peer.downlink.tick = lambda *_: 0
    for loud in ({3, 5}, {5, 6}):
        for _ in range(15):
            for slot, seat in enumerate(table.seats[:7]):
                for _ in range(5):
                    seat.hum(20 if slot in loud else 60)
            table.wait(0.1)
        everyone_talks(table)
        assert (hears(starved), sees(starved)) == (sorted({1, *loud, silent}), [])
        assert hears(neighbour) == sees(neighbour) == [0, 2, 3, 4, 5, 6, 7]
    assert (starved.shortages(), neighbour.shortages()) == (["poor-link"], [])
