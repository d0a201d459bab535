"""A language is a folder: a copy of the package gets one more, and no change to its code."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import shelter
from harness.crowd import screen
from harness.crowd.party import Party
from harness.crowd.server import Server

GERMAN = {
    "language.ftl": "language-name = Deutsch\nlanguage-tag = de\n",
    "speech.toml": 'piper = "de_DE-thorsten-medium"\nletters = "äöüß"\n',
    "packs.toml": '[languages]\nde = "Deutsch"\n[decks]\nprofession = "Beruf"\n[tags]\nmedicine = "Medizin"\n',
    "pack-errors.ftl": "name-profession = Beruf\nname-baggage = Gepäck\n",
    "table.ftl": "finish-speech = Ich bin fertig\n",
    "presenter.ftl": "presenter-seats = Ihr seid { $players }, und die Tür lässt nur { $seats } durch.\n",
}
ASK_FOR_VOICES = """
import json, pathlib
from shelter.media.voice import VoiceConfig
from shelter.media.voice.engine_selector import EngineSelector
from shelter.media.voice.engines import PIPER_VOICES
from shelter.narration.speech.pronunciation import speakable
config = VoiceConfig(folder=pathlib.Path("voices"))
downloads = EngineSelector("mi", config).expect_download()
print(json.dumps([config.languages, PIPER_VOICES["de"], downloads, speakable("5 Щук", "mi")]))
"""
PACKS = {
    "rows.csv": "deck;Deutsch;English;tags\nBeruf;Ärztin;Medic;Medizin",
    "columns.csv": "Beruf (de),Beruf (en),Beruf (ru),Hobby\nÄrztin #Medizin,Medic,,",
    "pack.json": '{"Beruf": [{"name": {"de": "Ärztin", "en": "Medic"}, "tags": ["Medizin"]}]}',
    "pack.toml": 'format = 1\nprofession = [{ de = "Ärztin", en = "Medic", tags = ["medicine"] }]',
}
READ_EDIT_AND_EXPORT = """
import json, sys
from shelter.packs import read_file
from shelter.packs.editing import Edit, apply_edits, check_edits, shown_rows
from shelter.packs.export import to_csv
from shelter.packs.workbook_export import to_workbook
decks, *others = (read_file(name, text.encode()) for name, text in json.load(sys.stdin).items())
assert others == [decks] * len(others), others
assert read_file("a.csv", to_csv(decks)) == decks
rows = [
    {"deck": "baggage", "de": "Gartenzwerg", "inside_de": "{name} poliert ihn."},
    {"deck": "threat", "de": "Steuerprüfung", "story_de": "Sie klopft.", "tags": "defence"},
    {"deck": "action", "de": "Prost", "story_de": "Alle heben das Glas."},
]
decks, _ = apply_edits(decks, check_edits([Edit(after=row) for row in rows]), {})
assert read_file("a.xlsx", to_workbook(decks, "de")) == decks
print(json.dumps([{name: row[name] for name in row if name != "id"} for row in shown_rows(decks)]))
"""


@pytest.fixture
def locales(tmp_path, monkeypatch):
    """Of the copy, which Python finds first since it is in the working folder."""
    shutil.copytree(Path(shelter.__file__).parent, tmp_path / "shelter")
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "shelter" / "i18n" / "locales" / "de").mkdir()
    for name, text in GERMAN.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder.parent


async def test_a_whole_game_is_played_in_a_language_added_as_a_folder(locales):
    phobias = locales.parents[1] / "packs" / "builtin" / "phobia.toml"
    translated = re.sub(r'id = "([\w-]+)",', r'\g<0> de = "Angst: \1",', phobias.read_text(encoding="utf-8"))
    phobias.write_text(translated, encoding="utf-8")
    async with Server() as server:
        party = Party(server.url, 0, players=4)
        german, labels, said = party.players[3], set(), {}
        german._http.headers["Accept-Language"] = "de-AT,de;q=0.9,en;q=0.5"
        await party.sit_down()
        await party.choose("mode-hardcore")
        while screen.phase(german) != "epilogue":
            await party.act()
            labels |= {button.props["label"] for button in german.document.all("done")}
            said |= {line["caption"]: line for line in german.document.values.get("lines", ())}
        hand = screen.my_traits(german)
        await party.go_home()

    assert "Ich bin fertig" in labels
    assert sum(card.startswith("Angst: ") for card in hand) == 1
    line = said["Ihr seid 4, und die Tür lässt nur 2 durch."]
    assert (line["speech"], line["language"]) == ("Ihr seid vier, und die Tür lässt nur zwei durch.", "de")
    assert any("last word" in caption or "parting" in caption for caption in said), "what it lacks is in English"


def test_a_pack_in_that_language_is_read_edited_and_exported(locales):
    command = [sys.executable, "-X", "utf8", "-c", READ_EDIT_AND_EXPORT]
    answer = subprocess.run(command, input=json.dumps(PACKS), capture_output=True, text=True, check=False)
    assert answer.stderr == ""
    assert json.loads(answer.stdout) == [
        {"deck": "profession", "de": "Ärztin", "en": "Medic", "tags": "medicine"},
        {"deck": "baggage", "de": "Gartenzwerg", "inside_de": "{name} poliert ihn."},
        {"deck": "threat", "de": "Steuerprüfung", "story_de": "Sie klopft.", "tags": "defence"},
        {"deck": "action", "de": "Prost", "story_de": "Alle heben das Glas.", "effect": "table"},
    ]


def test_a_folder_names_its_own_voice_or_none(locales):
    (locales / "mi").mkdir()
    (locales / "mi" / "language.ftl").write_text("language-name = Māori\nlanguage-tag = mi\n", encoding="utf-8")
    answer = subprocess.run([sys.executable, "-c", ASK_FOR_VOICES], capture_output=True, check=True)
    assert json.loads(answer.stdout) == [["ru", "de", "en", "mi"], "de_DE-thorsten-medium", False, "5 Shuk"]
