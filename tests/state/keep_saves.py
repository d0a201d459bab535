"""Adds this release's saves and database to tests/fixtures/saves: `python -m tests.state.keep_saves`.

It only adds what is missing. Files like these are on operators' disks, so none is ever edited.
"""

import asyncio
import json
import re
import tempfile
from pathlib import Path
from typing import get_args

from shelter.rules.pack import Verdict
from shelter.rules.phases import Phase
from shelter.state import host_commands
from shelter.state.clubs import PlayForClub
from shelter.state.codes import new_code
from shelter.state.player_commands import Predict, Say
from shelter.state.saves import FORMAT, RELEASE, encode
from shelter.state.seat_commands import Leave, ShareRoom, TakeOver
from shelter.state.store import copy_database
from tests.state.hall import Hall, own_decks
from tests.state.manual_time import ManualTime

KEPT = Path(__file__).parents[1] / "fixtures" / "saves"
CURRENT = KEPT / f"format-{FORMAT}"
PHASES = ["lobby", *(phase.__struct_config__.tag for phase in get_args(Phase))]
EVENINGS = 24
NOTE = "врёт про возраст"

FIELD = re.compile(r'"([a-z_]+)":')
BEHAVIOUR = re.compile(r'"(?:type|action|kind|event|deed|until|by|mode|topic)": "[\w-]+"')


async def main():
    CURRENT.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        hall = Hall(Path(folder), ManualTime())
        await keep_database(hall)
        keep_saves([save for number in range(EVENINGS) for save in await evening(hall, number)])
        await hall.close()


async def keep_database(hall):
    """A table with a finished game and a running one, and a row of every kind."""
    party = await hall.lobby(4, mode="hardcore")
    host = party.players[0]
    await party.host(host_commands.ChoosePack(await hall.pack_library.keep(host, "Набор", own_decks())))
    await party.host(PlayForClub(await hall.clubs.create(host, "Клуб")))
    await party.start()
    await party.play_to("epilogue")
    await party.host(host_commands.BackToLobby())
    await party.start("rematch")
    await party.play_to("vote")
    await hall.notes.write(party.table, host, 1, NOTE)
    await hall.people.offer_transfer(host, party.state.id)
    if not (file := database_file(hall)).exists():
        copy_database(hall.store.path, file)
        print(f"Added {file}")


def database_file(hall):
    ((revision,),) = hall.sql("SELECT version_num FROM alembic_version")
    return CURRENT / f"schema-{revision}.db"


async def evening(hall, number):
    """Every moment of one eventful game, and of the lobby after it."""
    hall.time.jump(86_400)
    mode = ("classic", "quick", "classic", "hardcore")[number % 4]
    party = await hall.lobby(5, bots=2, mode=mode, traitor=True, open_votes=number % 3 == 0)
    await party.host(host_commands.ChoosePack((await hall.pack_library.choices(party.players[0]))[0]))
    saves = []
    party.table.listen(lambda _: saves.append((party.phase, saved(party))))
    await party.start(f"evening {number}")
    await stir(party)
    await party.play_to("epilogue")
    await party.host(host_commands.BackToLobby())
    await party.depart(party.state.host)
    await hall.wait(60)
    return saves


async def stir(party):
    """Does what puts the rarer fields into a save, and the rarer entries into a log."""
    watcher, heir = await party.join("Зритель"), await party.join("Наследник")
    leaver, rude = party.players[3:]
    await party.play_to("speech")
    for command in (
        host_commands.SetOption("locked", True),
        host_commands.SetOption("invitation_on_screen", True),
        host_commands.SetOption("speaker_alone", True),
        host_commands.Pause(True),
        host_commands.AddTime(),
        host_commands.Pause(False),
        host_commands.SkipLine(),
        host_commands.SkipPhase(),
        host_commands.RenewInvitation(new_code()),
        host_commands.Mute(rude, True),
        host_commands.Remove(rude, to_bot=True),
        host_commands.HandOver(party.players[1]),
    ):
        await party.host(command)
    for person, command in (
        (heir, TakeOver(5)),
        (leaver, Leave(to_bot=False)),
        (watcher, Say("Привет!")),
        (watcher, ShareRoom(True)),
        (watcher, Predict(0, Verdict.DIES)),
    ):
        await party.do(person, command)
    await party.depart(party.players[2])
    await party.hall.wait(100)
    await party.arrive(party.players[2])
    await party.play_to("vote")
    await party.hall.wait(party.time_left)


def saved(party):
    snapshot, log = json.loads(encode(party.state)), json.loads(encode(party.table.log))
    save = {"format": FORMAT, "release": RELEASE, "saved_at": party.hall.time.now(), "snapshot": snapshot, "log": log}
    return json.dumps(save, ensure_ascii=False) + "\n"


def keep_saves(saves):
    """One for each phase, then as few more as hold every permanent name that the evenings met."""
    missing = set().union(*(names := {text: names_in(text) for _, text in saves}).values())
    for file in CURRENT.glob("*.json"):
        missing -= names_in(file.read_text(encoding="utf-8"))
    wanted = [phase for phase in PHASES if not (CURRENT / f"{phase}.1.json").exists()]
    while wanted or missing:
        due = wanted.pop() if wanted else None
        choices = [save for save in saves if due in (None, save[0])]
        phase, text = max(choices, key=lambda save: (len(names[save[1]] & missing), -len(save[1])))
        missing -= names[text]
        file = CURRENT / f"{phase}.{len(list(CURRENT.glob(f'{phase}.*.json'))) + 1}.json"
        file.write_text(text, encoding="utf-8")
        print(f"Added {file}")


def names_in(text):
    return {*FIELD.findall(text), *BEHAVIOUR.findall(text)}


if __name__ == "__main__":
    asyncio.run(main())
