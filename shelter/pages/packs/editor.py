"""The form for a new pack, and the editor of a kept one. They talk to `routes.py` by themselves."""

from collections.abc import Awaitable, Callable
from functools import cache

from fluent.syntax import FluentParser, ast
from nicegui.events import GenericEventArguments

from shelter.i18n.translator import FALLBACK_LANGUAGE, LANGUAGES, LOCALES, Translator, translator
from shelter.packs import MAX_TEXT, MAX_UPLOAD_BYTES, SUFFIXES, Deck
from shelter.packs.card_rows import NEW_TRAIT
from shelter.packs.cards import TAGS_READ
from shelter.packs.decks import ACTION
from shelter.packs.limits import MAX_LINE, MAX_STORY, MAX_TRAIT_NAME
from shelter.packs.workbook_export import MEDIA_TYPE
from shelter.pages.components import Node
from shelter.pages.context import PageContext
from shelter.pages.packs.import_routes import upload_too_large
from shelter.pages.packs.preview import ICONS
from shelter.pages.packs.starters import STARTERS
from shelter.rules.action_cards import ACTION_CARDS, CARRIED_OUT_BY_THE_TABLE
from shelter.rules.pack import Tag
from shelter.state.pack_library import NAME_LENGTH

# Android's file picker goes by media type, and its apps disagree about that of a CSV file.
ACCEPTED = (*SUFFIXES, MEDIA_TYPE, "text/*", "application/csv", "application/vnd.ms-excel", "application/zip")
BROWSER_TEXTS = "pack-editor.ftl"
PREFIX = "pack-ui-"


class Editor(Node, component="pack_editor.js", dependencies=["browser/*.js", "../components/shelter_share.js"]):
    def __init__(
        self,
        page: PageContext,
        path: str,
        person: str,
        on_kept: Callable[[str], Awaitable[None]],
        on_closed: Callable[[], Awaitable[None]],
    ) -> None:
        """`on_kept` gets the key of a new pack. After `on_closed`, any pack may have changed or gone."""
        super().__init__(None, "pack-editor", None, url=page.visitor.url(path), person=person, words=_words(page.t))
        self._on_kept = on_kept
        self.on("kept", self._kept)
        self.on("closed", lambda _: on_closed())

    def open_pack(self, key: str) -> None:
        self.run_method("open", key)

    async def _kept(self, event: GenericEventArguments) -> None:
        if isinstance(event.args, str):
            await self._on_kept(event.args)


@cache
def _words(t: Translator) -> dict[str, object]:
    """All that the browser needs to know of decks, tags, effects and limits, in this language."""
    languages = sorted(LANGUAGES, key=lambda language: language != t.language)
    texts = {name.removeprefix(PREFIX): t(name) for name in _browser_messages()}
    decks = {
        str(deck): {
            "title": t(f"name-{deck}"),
            "icon": ICONS.get(deck, deck),
            "tags": [tag for tag in Tag if tag in TAGS_READ[deck]],
        }
        for deck in Deck
    }
    return {
        "texts": texts | {"too-large": upload_too_large().message(t.language), "not-sent": t("packs-not-sent")},
        "share": {name: t(f"share-{name}") for name in ("send", "copy", "copied", "title")},
        "languages": {language: translator(language)("language-name") for language in languages},
        "decks": decks | {ACTION: {"title": t(f"name-{ACTION}"), "icon": ACTION, "tags": []}},
        "newTrait": NEW_TRAIT.format(""),
        "tags": {tag.value: t(f"tag-{tag}") for tag in Tag},
        "effects": {
            effect: {"title": t(f"card-{effect}"), "text": t(f"card-{effect}-text")}
            for effect in (*CARRIED_OUT_BY_THE_TABLE, *ACTION_CARDS)
        },
        "starters": {name: t(f"packs-starter-{name}") for name in STARTERS},
        "accepted": ",".join(ACCEPTED),
        "most": {
            "bytes": MAX_UPLOAD_BYTES,
            "name": NAME_LENGTH,
            "trait": MAX_TRAIT_NAME,
            "text": MAX_TEXT,
            "line": MAX_LINE,
            "story": MAX_STORY,
        },
    }


@cache
def _browser_messages() -> list[str]:
    source = (LOCALES / FALLBACK_LANGUAGE / BROWSER_TEXTS).read_text(encoding="utf-8")
    names = [entry.id.name for entry in FluentParser().parse(source).body if isinstance(entry, ast.Message)]
    return [name for name in names if name.startswith(PREFIX)]
