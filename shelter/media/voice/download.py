"""Fetch a Piper voice from its hub. A file gets its name only once it is known to be whole."""

import hashlib
import re
import threading
from collections.abc import Callable
from pathlib import Path

import requests

MAX_BYTES = 200_000_000
PATIENCE = 30
CHUNK = 64 * 1024


class DownloadError(Exception):
    """`str()` is a plain reason."""


def download_voice(hub: str, voice: str, folder: Path, report: Callable[[float], None], stop: threading.Event) -> None:
    """Blocks. `report` is told what share of the model has arrived."""
    locale, speaker, quality = voice.split("-")
    place = f"{hub}/rhasspy/piper-voices/resolve/main/{locale.split('_')[0]}/{locale}/{speaker}/{quality}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _download(f"{place}/{voice}.onnx.json", folder / f"{voice}.onnx.json", lambda _: None, stop)
        _download(f"{place}/{voice}.onnx", folder / f"{voice}.onnx", report, stop)
    except requests.RequestException as error:
        raise DownloadError(f"the connection to {hub} failed") from error
    except OSError as error:
        raise DownloadError(f"{folder} cannot be written: {error.strerror}") from error


def _download(url: str, target: Path, report: Callable[[float], None], stop: threading.Event) -> None:
    partial = target.with_name(f"{target.name}.part")
    try:
        with requests.get(url, stream=True, timeout=PATIENCE, headers={"Accept-Encoding": "identity"}) as response:
            if not response.ok:
                raise DownloadError(f"the hub answered {response.status_code}")
            length = response.headers.get("Content-Length", "")
            size = int(length) if length.isdecimal() else 0
            with partial.open("wb") as file:
                for chunk in response.iter_content(CHUNK):
                    if stop.is_set():
                        raise DownloadError("the server is stopping")
                    file.write(chunk)
                    if file.tell() > MAX_BYTES:
                        raise DownloadError(f"the file is larger than {MAX_BYTES // 1_000_000} MB")
                    report(min(1.0, file.tell() / size) if size else 0.0)
        if checksum := _checksum(response):
            if not _matches(partial, checksum):
                raise DownloadError("the file does not match its checksum")
        elif not 0 < size == partial.stat().st_size:
            raise DownloadError("the hub states neither the file's checksum nor its true length")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _checksum(response: requests.Response) -> str | None:
    """The hub states it as it redirects to its storage, or else as the file's own tag. A mirror may state none."""
    linked = (step.headers.get("X-Linked-ETag") for step in (*response.history, response))
    tag = next(filter(None, linked), response.headers.get("ETag", "")).removeprefix("W/").strip('"')
    return tag if re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", tag) else None


def _matches(path: Path, checksum: str) -> bool:
    """A large file is known by its SHA-256, and a small one by its name in Git."""
    digest = hashlib.sha256() if len(checksum) == 64 else hashlib.sha1(b"blob %d\0" % path.stat().st_size)
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: digest).hexdigest() == checksum
