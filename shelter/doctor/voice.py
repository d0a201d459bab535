"""The presenter's voice: a line is really synthesised. Without it there are captions, so nothing here fails."""

from pathlib import Path
from tempfile import TemporaryDirectory

from shelter.doctor.findings import Finding, ok, warn
from shelter.media.voice import Mode
from shelter.media.voice.cast import Cast
from shelter.media.voice.studio import EngineError, Order, Studio
from shelter.pages.presenter import make_voice
from shelter.pages.wording import wording
from shelter.settings import Settings


async def check_voice(settings: Settings) -> list[Finding]:
    config = make_voice(settings).config
    if config.mode is not Mode.AUTO:
        return [ok("Off: captions alone." if config.mode is Mode.OFF else "Left to each browser.")]
    with TemporaryDirectory() as scratch:
        studio = Studio(Path(scratch))
        try:
            return [await _check(language, Cast(language, config), studio) for language in config.languages]
        finally:
            await studio.close()


async def _check(language: str, cast: Cast, studio: Studio) -> Finding:
    if (engine := cast.engine) is None:
        if cast.expect_download():
            return warn(
                f"{language}: none yet, so each browser speaks. The server downloads one as it starts; with no way to "
                "the internet, put one in --voice-dir."
            )
        return warn(f"{language}: each browser speaks. {cast.status().failure}")
    try:
        await studio.record(Order(engine, wording(language)("check-voice-line")))
    except EngineError as error:
        return warn(f"{language}: {engine.voice} does not work ({error}). Replace or remove {engine.path}.")
    return ok(f"{language}: {engine.name} said a line as {engine.voice}.")
