"""The real script and pip, on a project of one file whose `voice` extra exists only once a test supplies its wheel."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import shutil
def build_editable(folder, config_settings=None, metadata_directory=None):
    shutil.copy("tiny-1-py3-none-any.whl", folder)
    return "tiny-1-py3-none-any.whl"
"""


def write_wheel(folder, name, metadata=""):
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.py", "")
        wheel.writestr(f"{name}-1.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n{metadata}")
        wheel.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{name}-1.dist-info/RECORD", "")


@pytest.mark.slow
def test_a_voice_that_cannot_be_installed_costs_only_the_voice(tmp_path):
    (tmp_path / "scripts").mkdir()
    (wheels := tmp_path / "wheels").mkdir()
    script = shutil.copy(Path(__file__).parents[2] / "scripts/install", tmp_path / "scripts")
    for name, text in {"pyproject.toml": PYPROJECT, "backend.py": BACKEND, "constraints.txt": ""}.items():
        (tmp_path / name).write_text(text)
    write_wheel(tmp_path, "tiny", 'Provides-Extra: voice\nRequires-Dist: piper_tts; extra == "voice"\n')
    offline = {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(wheels)}

    def install(*arguments):
        env = offline | {"PATH": os.environ["PATH"], "PYTHON": sys.executable}
        return subprocess.run([script, *arguments], env=env, capture_output=True, text=True)

    def has(module):
        return subprocess.run([tmp_path / ".venv/bin/python", "-c", f"import {module}"]).returncode == 0

    first = install()
    assert first.returncode == 0 and "Everything else works" in first.stderr
    assert has("tiny") and not has("piper_tts")
    assert install().stderr == "", "a later start does not wait for another try"
    assert install("voice").returncode != 0

    write_wheel(wheels, "piper_tts")
    (tmp_path / "constraints.txt").write_text("piper-tts==1\n")
    upgraded = install()
    assert upgraded.returncode == 0 and "Everything else works" not in upgraded.stderr
    assert has("piper_tts")
