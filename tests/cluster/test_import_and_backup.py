"""A data folder into PostgreSQL, and PostgreSQL into a backup."""

import asyncio
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from harness.postgres import sql
from harness.server_process import ON_LOOPBACK, SHELTER, ServerProcess
from shelter.cli import main
from shelter.serving.data_folder import claim
from shelter.state import database_copy
from shelter.state.access import Access
from shelter.state.saves import Saves
from shelter.state.store import Store
from tests.state.hall import HOME, Party
from tests.state.keep_saves import KEPT, NOTE

FIRST_RELEASE = KEPT / "format-1" / "schema-001.db"


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "old").mkdir()
    shutil.copy(FIRST_RELEASE, folder / "shelter.db")
    return folder


def run(command, url, *arguments):
    return main([command, *map(str, arguments), "--database-url", url])


def rows_of(path):
    with closing(sqlite3.connect(path)) as database:
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: sorted(map(repr, database.execute(f"SELECT * FROM {name}"))) for name in names}


async def test_the_first_releases_folder_moves_whole_and_its_game_goes_on(folder, postgres, node, capsys):
    url = postgres.new_database()
    Access("sesame", folder).admit("phone", "sesame", HOME)
    assert run("import", url, "--data-dir", folder) == 0
    assert "People: 4, tables: 1, finished games: 1" in capsys.readouterr().out
    assert (folder / "shelter.db").read_bytes() == FIRST_RELEASE.read_bytes()

    hall = await node(url)
    access = Access("sesame", hall.folder, nodes=hall.nodes)
    await hall.nodes.leave()
    await hall.nodes.join()
    host, [(code,)] = await hall.people.owner_of("device of Аня"), hall.sql("SELECT code FROM table_code")
    table = await hall.tables.find(code, None, HOME)
    assert access.admits("phone")
    assert await hall.notes.read(table, host.id) == {1: NOTE}
    assert await hall.pack_library.choices(host.id) == [table.state.pack]
    party = Party(hall, table, table.state.sitters)
    await party.arrive(*party.players)
    await party.play_to("epilogue")
    assert (await hall.history.tally(host.id)).games == 2


def test_a_backup_has_every_row_that_was_imported_and_restores(folder, database_url, postgres, tmp_path):
    backup = tmp_path / "friday.db"
    assert run("import", database_url, folder) == run("backup", database_url, backup) == 0
    Store(folder).close()
    assert rows_of(backup) == rows_of(folder / "shelter.db")
    assert backup.stat().st_mode & 0o077 == 0
    assert run("import", postgres.new_database(like=postgres.migrated), backup) == 0


def test_whoever_uses_an_imported_folder_without_the_url_is_warned(folder, database_url, tmp_path, capsys):
    assert run("import", database_url, folder) == run("backup", database_url, "--data-dir", folder, tmp_path / "1") == 0
    assert capsys.readouterr().err == ""
    assert (main(["backup", "--data-dir", str(folder), str(tmp_path / "2")]), (tmp_path / "2").exists()) == (1, False)
    assert "were imported into PostgreSQL" in capsys.readouterr().err
    flags = (*ON_LOOPBACK, "--voice", "off", "--data-dir", folder)
    server = ServerProcess((*SHELTER, "serve", *flags), tmp_path / "log")
    try:
        assert "were imported into PostgreSQL" in server.ready().output
        doctor = subprocess.run((*SHELTER, "doctor", *flags), capture_output=True, text=True)
        assert "were imported into PostgreSQL" in " ".join(doctor.stdout.split())
    finally:
        server.kill()


async def test_a_backup_is_of_one_moment_of_a_running_game(node, database_url, tmp_path):
    party = await (await node()).game()
    moments = {(party.state.moment, len(party.table.log))}
    party.table.listen(lambda _: moments.add((party.state.moment, len(party.table.log))))
    copying = asyncio.create_task(asyncio.to_thread(run, "backup", database_url, tmp_path / "shelter.db"))
    while not copying.done() and party.phase != "epilogue":
        await party.move()
    assert await copying == 0
    saved = await Saves(store := Store(tmp_path)).load(party.state.id)
    store.close()
    assert (saved.state.moment, len(saved.log)) in moments


def test_a_database_that_is_not_empty_is_refused_and_left_alone(folder, database_url, capsys):
    sql(database_url, "INSERT INTO person (id, name, seen_at) VALUES ('1', 'Аня', 0)")
    assert run("import", database_url, folder) == 1
    assert "not empty" in capsys.readouterr().err
    assert sql(database_url, "SELECT count(*) FROM person") == [(1,)]


def test_a_copy_that_differs_leaves_nothing(folder, database_url, capsys, monkeypatch):
    monkeypatch.setattr(database_copy, "ROWS_AT_ONCE", 7)
    sql(database_url, "ALTER TABLE own_pack ALTER name TYPE char(40)")
    assert run("import", database_url, folder) == 1
    assert "The copy of own_pack differs" in capsys.readouterr().err
    assert sql(database_url, "SELECT count(*) FROM person") == [(0,)]


def test_a_source_that_cannot_be_imported_is_named(folder, database_url, tmp_path, capsys):
    with claim(folder):
        assert run("import", database_url, folder) == 1
    assert "Stop it first" in capsys.readouterr().err
    (tmp_path / "list.txt").write_text("a shopping list " * 100)
    (tmp_path / "empty.db").touch()
    for name, message in {
        "nowhere": "There is no file or folder",
        ".": "There is no database",
        "list.txt": "Cannot read",
        "empty.db": "not a data",
    }.items():
        assert run("import", database_url, tmp_path / name) == 1
        assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("postgresql://shelter:hush@127.0.0.1:{port}/postgres", "password authentication failed"),
        ("postgresql://shelter:hush%zz@127.0.0.1:{port}/postgres", "cannot be read"),
        ("postgresql://shelter:a@hush@127.0.0.1:{port}/postgres", "%40"),
        ("postgresql://shelter:a/hush@127.0.0.1:{port}/postgres", "%2F"),
        ("mysql://shelter:hush@127.0.0.1:{port}/postgres", "must be postgresql://"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(postgres, tmp_path, capsys, url, message):
    assert run("backup", url.format(port=postgres.port), tmp_path) != 0
    said = capsys.readouterr().err
    assert (message in said, "hush" in said, list(tmp_path.iterdir())) == (True, False, [])
