"""A language is a folder: a copy of the package gets one more, and nothing else."""

import json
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
        await party.go_home()

    assert "Ich bin fertig" in labels
    line = said["Ihr seid 4, und die Tür lässt nur 2 durch."]
    assert (line["speech"], line["language"]) == ("Ihr seid vier, und die Tür lässt nur zwei durch.", "de")
    assert any("last word" in caption or "parting" in caption for caption in said), "what it lacks is in English"


def test_a_folder_names_its_own_voice_or_none(locales):
    (locales / "mi").mkdir()
    (locales / "mi" / "language.ftl").write_text("language-name = Māori\nlanguage-tag = mi\n", encoding="utf-8")
    answer = subprocess.run([sys.executable, "-c", ASK_FOR_VOICES], capture_output=True, check=True)
    assert json.loads(answer.stdout) == [["ru", "de", "en", "mi"], "de_DE-thorsten-medium", False, "5 Shuk"]
