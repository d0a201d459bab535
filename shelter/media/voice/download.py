"""Fetch a Piper voice from its hub, with the hub's own client."""

import os
import shutil
import threading
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

REPOSITORY = "rhasspy/piper-voices"
MAX_BYTES = 200_000_000
# A caching mirror may fetch the whole model before it sends the first byte.
PATIENCE = 300

# The client reads these once, as it is imported. Its Xet transport would keep a cache and logs in the home folder.
os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_XET="1")
os.environ.setdefault("HF_HUB_DOWNLOAD_TIMEOUT", str(PATIENCE))
os.environ.setdefault("HF_HUB_VERBOSITY", "error")


class DownloadError(Exception):
    """`str()` is a plain reason."""


def download_voice(hub: str, voice: str, folder: Path, report: Callable[[float], None], stop: threading.Event) -> None:
    """Blocks. `report` is told what share of the model has arrived."""
    if not folder.is_symlink():
        _download(hub, voice, folder, report, stop)
        return
    # The nodes on one machine link to one folder, and all want the voice at once.
    try:
        with FileLock(folder / f"{voice}.lock"):
            if not (folder / f"{voice}.onnx").exists():
                _download(hub, voice, folder, report, stop)
    except OSError as error:
        raise DownloadError(f"{folder} cannot be written: {error.strerror}") from error


def _download(hub: str, voice: str, folder: Path, report: Callable[[float], None], stop: threading.Event) -> None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import HfHubHTTPError
    from huggingface_hub.utils.tqdm import tqdm

    class Progress(tqdm):
        received = 0.0

        def update(self, n: float | None = 1) -> None:
            self.received += n or 0
            if stop.is_set():
                raise DownloadError("the server is stopping")
            if max(self.received, self.total or 0) > MAX_BYTES:
                raise DownloadError(f"the file is larger than {MAX_BYTES // 1_000_000} MB")
            if self.total and name.endswith(".onnx"):
                report(min(1.0, self.received / self.total))

        def display(self, *_: object, **__: object) -> None:
            """The log shows the progress."""

    locale, speaker, quality = voice.split("-")
    staging = folder / f"{voice}.part"
    try:
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir(parents=True, exist_ok=True)
        for name in (f"{voice}.onnx.json", f"{voice}.onnx"):
            place = f"{locale.split('_')[0]}/{locale}/{speaker}/{quality}/{name}"
            file = hf_hub_download(
                REPOSITORY,
                place,
                endpoint=hub,
                token=False,
                local_dir=staging,
                etag_timeout=PATIENCE,
                tqdm_class=Progress,
            )
            Path(file).replace(folder / name)
    except DownloadError:
        raise
    except HfHubHTTPError as error:
        raise DownloadError(f"the hub answered {error.response.status_code}") from error
    except Exception as error:
        if isinstance(error, OSError) and error.errno:
            raise DownloadError(f"{folder} cannot be written: {error.strerror}") from error
        raise DownloadError(f"the connection to {hub} failed") from error
    finally:
        shutil.rmtree(staging, ignore_errors=True)
