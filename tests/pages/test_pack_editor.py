"""What the editor and the import ask of the server, over the real store."""

import asyncio
import io
import json
import re
import zipfile
from pathlib import Path

import pytest

import shelter.pages.packs
from shelter.address import PublicAddress
from shelter.i18n.translator import translator
from shelter.packs import MAX_CARDS, Decks, builtin_pack, combine, read_file, read_lines
from shelter.pages.packs.shortage import Demand, warning
from shelter.pages.visitor import Visitor
from shelter.rules.pack import Tag, Trait
from shelter.state import limits
from shelter.state.access import Access
from shelter.state.host_commands import ChoosePack
from shelter.state.model import PackChoice
from tests.pages.test_pack_upload import Sender, hosting, refusal
from tests.state.hall import Hall
from tests.state.manual_time import ManualTime

MUG = {"deck": "baggage", "ru": "Кружка начальника"}


@pytest.fixture
async def hall(tmp_path):
    hall = Hall(tmp_path, ManualTime())
    hall.access, hall.address = Access(None, tmp_path), PublicAddress("http://127.0.0.1")
    yield hall
    await hall.close()


@pytest.fixture
async def owner(hall):
    return await Sender(hall, None).sign_in("Аня")


async def read(sender, files=(), **contents):
    head = json.dumps({"files": [(name, len(data)) for name, data in files], **contents}).encode()
    answer = await sender.http.post("/packs/read", content=b"".join([head, b"\n", *(data for _, data in files)]))
    assert answer.status_code == 200, answer.text
    return answer.json()


async def new_pack(sender, *rows, base="/packs", **more):
    body = {"name": "Офис", "edits": [{"after": row} for row in rows], **more}
    answer = await sender.http.post(f"{base}/kept", json=body)
    assert answer.status_code == 201, answer.text
    return f"{base}/kept/{answer.json()['key']}"


async def test_all_that_is_unclear_in_several_files_is_asked_at_once_and_answered(owner):
    long, archive = "Помнит всё, " + "очень " * 30, io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("profs.txt", "Врач-реаниматолог\n")
        zipped.writestr("факты.txt", f"{long}\nБоится гусей\n")
    table = "Хобби;Телосложение;Кличка\nШашки;Зануда;Ёж\nНарды;Добряк;Уж\n".encode("cp1251")
    files = [("всё.zip", archive.getvalue()), ("стол.csv", table), ("фото.jpg", b"\xff\xd8\xff\xe0")]

    report = await read(owner, files)
    mend, character, nickname = report["questions"]
    assert (mend["limit"], mend["subject"], character["samples"]) == (120, long.strip(), "Cards: 2. Зануда; Добряк")
    assert {"phobia", "new-trait", "nothing"} <= character["choices"].keys()
    assert ("a picture" in report["faults"][0], "“profs” is taken to mean" in report["warnings"][0]) == (True, True)
    assert {"Хобби | Телосложение | Кличка", "Зануда", "Ёж", long.strip()} <= {text for text, _ in report["lines"]}
    doctor = report["rows"][0]
    assert (doctor["ru"], doctor["tags"], doctor["suggested"]) == ("Врач-реаниматолог", "medicine", "yes")

    answers = {mend["key"]: "Помнит всё", character["key"]: "new-trait", nickname["key"]: "nothing"}
    rows = (await read(owner, files, answers=answers))["rows"]
    kept = (await owner.http.get(await new_pack(owner, *rows))).json()["rows"]
    assert [(row["deck"], row["ru"], row.get("tags")) for row in kept] == [
        (row["deck"], row["ru"], row.get("tags")) for row in rows
    ]
    assert {("fact", "Помнит всё"), ("Телосложение (new trait)", "Зануда")} <= {
        (row["deck"], row["ru"]) for row in kept
    }


@pytest.mark.parametrize("prefix", ["", "/games/shelter"])
async def test_only_a_pack_may_be_larger_than_other_requests(hall, prefix):
    owner, archive = await Sender(hall, None, prefix=prefix, guarded=True).sign_in("Аня"), io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("hobbies.txt", "Chess")
        zipped.writestr("photo.jpg", bytes(3_000_000))
    assert (await read(owner, [("pack.zip", archive.getvalue())]))["summary"] == "1 card found"
    assert (await owner.http.post("/other/packs/read", content=archive.getvalue())).status_code == 413
    assert (await owner.http.post("/packs/read", content=bytes(22_000_000))).status_code == 413


@pytest.mark.slow
async def test_a_full_pack_is_imported_edited_and_downloaded(owner):
    lines = "\n".join(f"Помнит наизусть параграф {number} должностной инструкции" for number in range(MAX_CARDS))
    path = await new_pack(owner, *(await read(owner, lines=lines, deck="fact"))["rows"])
    pack = (await owner.http.get(path)).json()
    changed = (await owner.http.post(path, json={"edits": [{"before": pack["rows"][7], "after": MUG}]})).json()
    assert (len(pack["rows"]), changed["was"]) == (MAX_CARDS, pack["version"])
    assert (await owner.http.get(path, params={"version": changed["version"]})).json()["rows"] is None
    workbook = await owner.http.get(f"{path}/workbook")
    assert workbook.headers["content-disposition"] == "attachment; filename*=UTF-8''%D0%9E%D1%84%D0%B8%D1%81.xlsx"
    assert read_file("pack.xlsx", workbook.content).counts()["fact"] == MAX_CARDS - 1


async def test_changes_made_at_the_same_moment_are_all_kept(owner):
    path = await new_pack(owner)
    sent = [owner.http.post(path, json={"edits": [{"after": MUG | {"ru": f"Стул {n}"}}]}) for n in range(5)]
    assert {answer.status_code for answer in await asyncio.gather(*sent)} == {200}
    assert len((await owner.http.get(path)).json()["rows"]) == 5


async def test_several_packs_make_one_tables_decks(hall, owner):
    await new_pack(owner, MUG)
    await new_pack(owner, MUG | {"ru": "Стул"}, switches={"action:gag": False})
    first, second = await owner.kept()
    pack = await hall.pack_library.pack_for(PackChoice(first.key, first.name, True, (second,)))
    assert {card.text["ru"] for card in pack.traits[Trait.BAGGAGE]} == {"Кружка начальника", "Стул"}
    assert pack.actions_off == {"gag"}


async def test_a_pack_answers_only_to_its_owner(hall, owner):
    path, other = await new_pack(owner, MUG), await Sender(hall, None).sign_in("Боря")
    party, chosen = await hall.lobby(), (await owner.kept())[0]
    await party.host(ChoosePack(chosen))
    for sender, status in ((other, 404), (Sender(hall, None), 403)):
        answers = [
            await sender.http.get(path),
            await sender.http.post(path, json={"edits": [{"after": MUG | {"ru": "Стул"}}]}),
            await sender.http.post(f"{path}/name", json="Моё"),
            await sender.http.post(f"{path}/link"),
            await sender.http.get(f"{path}/workbook"),
        ]
        assert [answer.status_code for answer in answers] == [status] * 5
        await sender.http.delete(path)
    pack = (await owner.http.get(path)).json()
    assert (pack["name"], pack["link"], len(pack["rows"])) == ("Офис", None, 1)
    assert party.state.pack == chosen


async def test_behind_an_access_code_only_a_host_keeps_packs(hall, tmp_path):
    hall.access, host = Access("sesame", tmp_path), await hosting(hall)
    assert (await host.http.post("/packs/kept", json={"name": "Офис"})).status_code == 403
    await new_pack(host, base=host.at())


async def test_a_link_gives_the_pack_until_it_is_withdrawn_and_never_again(hall, owner):
    path, stranger = await new_pack(owner, MUG), Sender(hall, None)
    link = (await owner.http.post(f"{path}/link")).json()["link"]
    workbook = link[link.index("/pack/") :] + "/workbook"
    assert (await owner.http.post(f"{path}/link")).json()["link"] == link
    assert read_file("pack.xlsx", (await stranger.http.get(workbook)).content).counts()["baggage"] == 1
    await owner.http.delete(f"{path}/link")
    assert (await owner.http.post(f"{path}/link")).json()["link"] != link
    assert (await stranger.http.get(workbook)).status_code == 404


@pytest.mark.parametrize("body", [b"", b"[]", b'{"edits": [{"after": {"deck": 1}}]}', b'{"switches": "\xff"}'])
async def test_a_garbled_change_is_refused(owner, body):
    assert (await owner.http.post(await new_pack(owner), content=body)).status_code == 400


async def test_changes_have_a_rate(owner):
    path = await new_pack(owner)
    answers = [await owner.http.post(path, json={}) for _ in range(limits.PACK_EDITS.burst)]
    assert (answers[-2].status_code, refusal(answers[-1])[0]) == (200, 429)


def test_the_host_is_warned_of_a_hopeless_pack_and_told_what_it_lacks():
    visitor, demand = Visitor("", translator("en"), "", "", ""), Demand(6, family=False)
    decks = (Trait.PROFESSION, Trait.HOBBY, Trait.BAGGAGE, Trait.FACT)
    useless = read_lines("\n".join(f"{deck}: Nonsense {number}" for deck in decks for number in range(12)))
    said = warning(combine(builtin_pack(), useless, replace=True), demand, visitor)
    assert ("seldom thrive" in said, Tag.MEDICINE in said) == (True, True)
    assert warning(combine(builtin_pack(), useless, replace=False), demand, visitor) is None
    assert warning(combine(builtin_pack(), Decks(), replace=True), demand, visitor) is None


@pytest.mark.parametrize("language", ["ru", "en"])
def test_every_text_that_the_editors_scripts_name_exists(language):
    source = "".join(path.read_text("utf-8") for path in Path(shelter.pages.packs.__file__).parent.rglob("*.js"))
    named = {"".join(each) for each in re.findall(r"""\b(?:t|texts)(?:\.(\w+)|\[["']([\w-]+)["']\])""", source)}
    assert len(named) > 70
    for name in named - {"too-large", "not-sent"}:
        assert translator(language)(f"pack-ui-{name}")
