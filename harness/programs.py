"""The programs that tests run. `scripts/test` installs them, and a test that lacks one is skipped with its name.

To add one, add a line to PROGRAMS. A test then runs it by name, or asks `find` for its path.
"""

import errno
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

HOME = Path(__file__).parents[1] / ".venv" / "programs"
"""What is not installed for the whole machine goes here, in a folder a program."""


@dataclass(frozen=True)
class Program:
    name: str
    apt: str = ""
    """Debian's packages."""
    unpack: str = ""
    """Debian's package of a server. Installed, it would start a service that anyone may use, so it is only unpacked."""
    conda: str = ""
    """conda-forge's package, and any options for micromamba."""
    non_free: bool = False
    marked: bool = False
    """Only tests marked `slow` or `root` need it."""
    folder: str = ""
    """Where its package puts it, as a pattern, if that is not on PATH."""

    @property
    def home(self) -> Path:
        return HOME / self.name


PROGRAMS = (
    Program("chromium", apt="chromium fonts-dejavu-core fonts-noto-color-emoji"),
    Program("pebble", apt="pebble"),
    Program("dpkg-deb", apt="dpkg"),
    Program("caddy", unpack="caddy"),
    Program("haproxy", unpack="haproxy"),
    Program("initdb", unpack="^postgresql-[0-9]+$", folder="/usr/lib/postgresql/*/bin"),
    Program("turnserver", unpack="coturn"),
    Program("ip", apt="iproute2", marked=True),
    Program("nft", apt="nftables", marked=True),
    Program("miniupnpd", unpack="miniupnpd-nftables", marked=True),
    Program("WebKitWebDriver", apt="webkit2gtk-driver", marked=True),
    Program("Xvfb", apt="xvfb", marked=True),
    Program("firefox-esr", apt="firefox-esr", marked=True),
    Program("geckodriver", conda="geckodriver", marked=True),
    Program("RHVoice-test", apt="rhvoice rhvoice-russian", non_free=True, marked=True),
    Program("llama-server", conda="llama.cpp=*=cpu*", marked=True),
    Program("wine", apt="wine wine64", marked=True),
    Program("x86_64-w64-mingw32-gcc", apt="gcc-mingw-w64-x86-64-win32", marked=True),
    Program("python.exe", conda="--platform win-64 python=3.11", marked=True),
)


def extend_path() -> None:
    """Lets this process and its children run every program by its name."""
    folders = ["/usr/sbin", "/sbin"]
    for program in PROGRAMS:
        for root in (Path("/"), program.home) if program.folder else ():
            folders += map(str, sorted(root.glob(program.folder.lstrip("/")), reverse=True))
        folders += map(str, filter(Path.is_dir, (program.home / part for part in ("", "bin", "usr/bin", "usr/sbin"))))
    os.environ["PATH"] = os.pathsep.join(dict.fromkeys([*os.get_exec_path(), *folders]))


def find(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise FileNotFoundError(errno.ENOENT, "No such program", name)


def missing_program(error: BaseException) -> str | None:
    """The program that this error is about, if `find` or `subprocess` raised it for one of ours."""
    names = [program.name for program in PROGRAMS]
    return error.filename if isinstance(error, FileNotFoundError) and error.filename in names else None
