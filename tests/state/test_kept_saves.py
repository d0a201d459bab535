"""What any release has saved still opens, loses nothing, and can be played to its end."""

import json
import shutil

import pytest

from shelter.rules.action_cards import ACTION_CARDS
from shelter.rules.events import EVENTS
from shelter.rules.facts import RoundStarted
from shelter.rules.goals import GOALS
from shelter.rules.pack import Trait
from shelter.state.host_commands import Pause
from shelter.state.saves import FORMAT, Saves, encode
from tests.state.hall import HOME, Hall, Party, own_decks
from tests.state.keep_saves import CURRENT, KEPT, NOTE, PHASES, database_file
from tests.state.manual_time import START, ManualTime

A_YEAR = 365 * 86_400


def kept(pattern):
    return pytest.mark.parametrize("file", sorted(KEPT.glob(pattern)), ids=lambda file: str(file.relative_to(KEPT)))


async def test_this_format_has_a_save_of_every_phase_and_this_schema_a_database(hall):
    wanted = [*(CURRENT / f"{phase}.1.json" for phase in PHASES), database_file(hall)]
    assert [file.name for file in wanted if not file.exists()] == [], "Run python -m tests.state.keep_saves"
    assert {folder.name for folder in KEPT.iterdir()} == {f"format-{number + 1}" for number in range(FORMAT)}


@kept("*/*.json")
@pytest.mark.sqlite_only
async def test_a_kept_save_opens_in_its_phase_and_is_finished(hall, file, caplog):
    save = json.loads(file.read_text(encoding="utf-8"))
    table_id = put_in_database(hall, save)
    hall.time.jump(A_YEAR)
    stored = await Saves(hall.store).load(table_id)
    assert len(stored.log) == len(save["log"])
    if save["format"] == FORMAT:
        assert lost(save["snapshot"], json.loads(encode(stored.state))) == []
        assert lost(save["log"], json.loads(encode(stored.log))) == []
    assert {entry.event for entry in stored.log if isinstance(entry, RoundStarted)} <= {None, *EVENTS}
    for player in stored.state.game.players if stored.state.game else ():
        assert player.action in (None, *ACTION_CARDS)
        assert player.goal is None or player.goal.kind in GOALS

    party = Party(hall, await hall.tables.load(table_id), stored.state.sitters)
    assert party.phase == file.name.partition(".")[0]
    await finish(party)
    assert caplog.text == ""


@kept("*/*.db")
async def test_a_kept_database_opens_with_all_that_its_people_had(tmp_path, file):
    shutil.copy(file, tmp_path / "shelter.db")
    hall = Hall(tmp_path, ManualTime(START + A_YEAR))
    try:
        host = await hall.people.owner_of("device of Аня")
        ((code,),) = hall.sql("SELECT code FROM table_code")
        table = await hall.tables.find(code, None, HOME)
        assert (table.view(host.id).hosting, table.view(host.id).phase) == (True, "vote")
        assert await hall.notes.read(table, host.id) == {1: NOTE}

        (past,) = (await hall.history.games(host.id)).games
        view, log = await hall.history.game(host.id, past.table_id, past.sitting)
        assert view.game.ending.outcome.score.verdict == log[-1].verdict == past.verdict

        assert await hall.pack_library.choices(host.id) == [table.state.pack]
        professions = (await hall.pack_library.pack_for(table.state.pack)).traits[Trait.PROFESSION]
        assert {card.text["ru"] for card in own_decks().traits[Trait.PROFESSION]} <= {
            card.text["ru"] for card in professions
        }

        await finish(Party(hall, table, table.state.sitters))
        assert (await hall.history.tally(host.id)).games == 2
    finally:
        await hall.close()


def put_in_database(hall, save):
    table_id, sitting = save["snapshot"]["id"], save["snapshot"].get("sitting", 1)
    hall.sql(
        "INSERT INTO game_table (id, creator_id, created_at, saved_at, sitting, format, release, snapshot, set_aside)"
        " VALUES (?, '', 0, ?, ?, ?, ?, ?, 0)",
        *(table_id, save["saved_at"], sitting, save["format"], save["release"], json.dumps(save["snapshot"])),
    )
    hall.sql(
        "INSERT INTO log_entry (table_id, sitting, number, body) SELECT ?, ?, key, value FROM json_each(?)",
        *(table_id, sitting, json.dumps(save["log"])),
    )
    return table_id


def lost(saved, read, path=""):
    """Where the two differ. The decoder skips a field that it does not know, so a renamed one would go unnoticed."""
    if isinstance(saved, dict) and isinstance(read, dict):
        return [place for key in saved for place in lost(saved[key], read.get(key), f"{path}.{key}")]
    if isinstance(saved, list) and isinstance(read, list) and len(saved) == len(read):
        # A set is written in any order.
        pairs = zip(*(sorted(each) if is_flat(each) else each for each in (saved, read)), strict=True)
        return [place for old, new in pairs for place in lost(old, new, path)]
    return [] if saved == read else [path]


def is_flat(values):
    return all(isinstance(value, str | int) for value in values)


async def finish(party):
    await party.arrive(*party.state.people)
    if party.game is None:
        await party.start()
    if party.state.running_game:
        await party.host(Pause(False))
    await party.play_to("epilogue")
    assert len(party.game.living) == party.game.bunker.seats
    assert all(party.table.view(person).game.ending for person in (None, *party.state.people))
