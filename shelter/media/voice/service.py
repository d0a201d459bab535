"""Lines are issued by the server, and synthesised when the first listener asks for one."""

import asyncio
import hashlib
import logging
import secrets
import threading
import time
from collections import OrderedDict, deque
from dataclasses import dataclass, field

from shelter.media.voice.cast import Cast
from shelter.media.voice.config import Status, VoiceConfig
from shelter.media.voice.studio import EngineError, Order, Studio

logger = logging.getLogger(__name__)

MAX_TEXT = 400
MAX_ISSUED = 5_000
MAX_CACHE_BYTES = 16_000_000
MAX_WAITING = 16
STALE_AFTER = 3.0


@dataclass(frozen=True)
class Job:
    key: str
    language: str
    text: str
    asked_at: float = field(default_factory=time.monotonic)


class Voice:
    def __init__(self, config: VoiceConfig) -> None:
        self.config = config
        # One for each language, so that at a mixed table neither waits for the other's line.
        self.studios = {language: Studio(config.folder) for language in config.languages}
        self._casts = {language: Cast(language, config) for language in config.languages}
        self._secret = secrets.token_bytes(32)
        self._issued: OrderedDict[str, tuple[str, str]] = OrderedDict()
        self._cache: OrderedDict[str, bytes] = OrderedDict()
        self._cached_bytes = 0
        self._waiting = {language: deque[Job]() for language in config.languages}
        self._promised: dict[str, asyncio.Future[bytes | None]] = {}
        self._working: dict[str, asyncio.Task[None]] = {}
        self._stopped = threading.Event()

    async def start(self) -> None:
        """Returns at once. Voices that are missing are downloaded in the background."""
        for language, status in self.status().items():
            if status.failure:
                logger.info("The presenter's voice for %s: %s. %s", language, status.engine, status.failure)
        for cast in self._casts.values():
            if cast.expect_download():
                # A daemon, so that a stalled connection cannot hold up the exit.
                threading.Thread(target=cast.download, args=[self._stopped], daemon=True).start()

    async def stop(self) -> None:
        self._stopped.set()
        for task in self._working.values():
            task.cancel()
            await asyncio.wait([task])
        for key in list(self._promised):
            self._answer(key, None)
        for studio in self.studios.values():
            await studio.close()

    def status(self) -> dict[str, Status]:
        """By language. Before `start` it tells what is on this machine."""
        return {language: cast.status() for language, cast in self._casts.items()}

    def issue(self, language: str, text: str) -> str | None:
        """The unguessable key by which this text can be heard, or None if the server cannot say it."""
        cast = self._casts.get(language)
        if cast is None or (engine := cast.engine) is None or not 0 < len(text) <= MAX_TEXT:
            return None
        key = hashlib.blake2s(f"{engine.voice}\n{text}".encode(), key=self._secret, digest_size=16).hexdigest()
        self._issued[key] = language, text
        self._issued.move_to_end(key)
        if len(self._issued) > MAX_ISSUED:
            self._issued.popitem(last=False)
        return key

    def warm_up(self, language: str, text: str) -> None:
        """Say this to nobody if the language's voice has said nothing yet: loading one takes longer than a line may."""
        cast = self._casts.get(language)
        is_cold = cast and cast.engine and not self.studios[language].has_loaded(cast.engine)
        if is_cold and (key := self.issue(language, text)):
            self._promise(key)

    def has_issued(self, key: str) -> bool:
        return key in self._issued

    async def audio(self, key: str) -> bytes | None:
        """An MP3 file, or None if it was never issued or cannot be made in time."""
        if key in self._cache:
            self._cache.move_to_end(key)
            return self._cache[key]
        self._promise(key)
        # One listener who goes away must not take the line from the others.
        return await asyncio.shield(self._promised[key]) if key in self._promised else None

    def _promise(self, key: str) -> None:
        if key in self._promised or key not in self._issued or self._stopped.is_set():
            return
        self._promised[key] = asyncio.get_running_loop().create_future()
        language, text = self._issued[key]
        waiting = self._waiting[language]
        waiting.append(Job(key, language, text))
        if len(waiting) > MAX_WAITING:
            self._answer(waiting.popleft().key, None)
        if language not in self._working or self._working[language].done():
            self._working[language] = asyncio.create_task(self._work(waiting))

    async def _work(self, waiting: deque[Job]) -> None:
        while waiting:
            # Newest first: with more lines than time, some are then heard promptly rather than all of them late.
            job = waiting.pop()
            wanted = time.monotonic() - job.asked_at < STALE_AFTER
            self._answer(job.key, await self._record(job) if wanted else None)

    async def _record(self, job: Job) -> bytes | None:
        cast = self._casts[job.language]
        if (engine := cast.engine) is None:
            return None
        try:
            audio = await self.studios[job.language].record(Order(engine, job.text))
        except EngineError as error:
            cast.failed(engine, str(error))
            return None
        cast.succeeded(engine)
        self._cached_bytes -= len(self._cache.pop(job.key, b""))
        self._cache[job.key] = audio
        self._cached_bytes += len(audio)
        while self._cached_bytes > MAX_CACHE_BYTES:
            self._cached_bytes -= len(self._cache.popitem(last=False)[1])
        return audio

    def _answer(self, key: str, audio: bytes | None) -> None:
        self._promised.pop(key).set_result(audio)
