"""Keeps released modules importable under the names that they had. Nothing in the project uses them."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

# Under `shelter`: an old module, and where its contents are now. A package's row holds for the modules in it too.
MOVED = {
    "backup": "commands.backup",
    "doctor": "commands.doctor",
    "media.relay.arrivals": "media.relay.twcc",
    "media.relay.outbox": "media.relay.batch_send",
    "media.relay.switchboard": "media.relay.ice_server media.relay.media_port",
    "media.relay.wire": "media.relay.srtp_transport",
    "media.voice.booth": "media.voice.synthesis_queue",
    "media.voice.cast": "media.voice.engine_selector",
    "media.voice.speakers": "media.voice.synthesizers",
    "media.voice.studio": "media.voice.worker_client",
    "packs.command": "commands.pack",
    "packs.delimited": "packs.readers.delimited",
    "packs.encoding": "packs.parsing.formats",
    "packs.lists": "packs.parsing.lists packs.parsing.list_items",
    "packs.tables": "packs.parsing.tables",
    "packs.toml_format": "packs.readers.toml_format",
    "packs.vocabulary": "packs.deck_names",
    "packs.workbook": "packs.readers.xlsx",
    "pages.access": "state.access",
    "pages.check": "pages.site.check",
    "pages.door": "pages.site.join",
    "pages.epilogue": "pages.table.epilogue",
    "pages.epilogue.finished": "narration.epilogue.finished_game",
    "pages.epilogue.results": "narration.epilogue.results",
    "pages.epilogue.story": "narration.epilogue.story",
    "pages.epilogue.tale": "narration.epilogue.contents",
    "pages.epilogue.votes": "narration.epilogue.vote_chart",
    "pages.epilogue.what_if": "narration.epilogue.what_if",
    "pages.farewell": "pages.shutdown_notice",
    "pages.frame": "pages.context",
    "pages.gate": "serving.security_middleware",
    "pages.guards": "serving.guards",
    "pages.guards.bodies": "serving.guards.body_limit",
    "pages.guards.headcount": "serving.guards.connection_counter",
    "pages.guards.refusals": "serving.guards.refusal_counter",
    "pages.guards.sockets": "pages.nicegui_patches.socket_limits",
    "pages.history": "pages.site.history",
    "pages.history.forget": "pages.site.history.delete_data",
    "pages.history.way_back": "pages.site.history.current_tables",
    "pages.home": "pages.site.home",
    "pages.how_to_play": "pages.site.rules",
    "pages.kit": "pages.components pages.table.play.header pages.table.play.ballot",
    "pages.kit.displays": "pages.components.displays pages.table.play.header pages.table.play.ballot",
    "pages.name_form": "pages.site.name_form",
    "pages.own_packs": "pages.packs pages.table.lobby.pack_picker",
    "pages.own_packs.picker": "pages.table.lobby.pack_picker",
    "pages.presenter": "narration.presenter.captions",
    "pages.presenter.lines": "narration.presenter.captions",
    "pages.presenter.numbers": "narration.speech.numbers",
    "pages.presenter.script": "narration.presenter.script",
    "pages.presenter.speech": "narration.speech.pronunciation",
    "pages.presenter.spoken_names": "narration.speech.spoken_names",
    "pages.presenter.wiring": "pages.presenter.voice_routes",
    "pages.rooms": "pages.call.membership state.hearing",
    "pages.site.from_messenger": "pages.site.messenger_transfer",
    "pages.site.move_link": "pages.site.device_transfer",
    "pages.table.about": "pages.table.panels.briefing",
    "pages.table.ballot": "pages.table.play.ballot",
    "pages.table.card_play": "pages.table.action_bar.card_play",
    "pages.table.compare": "pages.table.panels.compare",
    "pages.table.cues": "pages.table.play.cues",
    "pages.table.dock": "pages.table.action_bar.bar",
    "pages.table.header": "pages.table.play.header",
    "pages.table.host_tools": "pages.table.panels.host_tools",
    "pages.table.invitation": "pages.table.lobby.invitation",
    "pages.table.late_taps": "pages.table.action_bar.bar",
    "pages.table.lobby": "pages.table.lobby.settings pages.table.action_bar.lobby_step",
    "pages.table.log": "pages.table.panels.log pages.table.action_bar.reactions",
    "pages.table.log_lines": "narration.log narration.tally",
    "pages.table.menu": "pages.table.panels.menu",
    "pages.table.my_card": "pages.table.panels.my_card",
    "pages.table.next_step": "pages.table.action_bar.next_step",
    "pages.table.panel": "pages.table.panels.panel",
    "pages.table.people": "pages.table.panels.people",
    "pages.table.phrases": "narration.phrases",
    "pages.table.scene": "pages.table.play.scene",
    "pages.table.screen": "pages.table.page pages.table.root",
    "pages.table.sidelines": "pages.table.action_bar.predictions state.predictions",
    "pages.table.steps": "pages.table.action_bar.steps",
    "pages.table.switches": "pages.table.lobby.switches",
    "pages.table.tiles": "pages.table.play.tiles",
    "pages.table.visit": "pages.table.session pages.table.broadcast",
    "pages.transfer": "pages.site.device_transfer",
    "pages.wording": "i18n.translator",
    "rules.cards": "rules.action_cards",
    "serving.authority": "serving.acme_client",
    "serving.command": "commands.serve",
    "serving.front_door": "serving.http_redirect",
    "serving.garbage": "pages.nicegui_patches.garbage_collector",
    "serving.reach": "serving.public_addresses",
    "serving.server": "server",
    "simulate": "commands.simulate",
    "state.chores": "state.scheduled_actions",
    "state.denials": "state.errors",
    "state.hosting": "state.host_commands",
    "state.limits": "rate_limit",
    "state.notices": "state.log_entries",
    "state.playing": "state.player_commands",
    "state.seating": "state.seat_commands",
    "state.shelf": "state.pack_library",
    "state.whereabouts": "state.history",
}
RENAMED = {
    "Arrivals": "TwccReporter",
    "Booth": "SynthesisQueue",
    "Cast": "EngineSelector",
    "Chore": "ScheduledAction",
    "DockModel": "ActionBarModel",
    "Frame": "PageContext",
    "FrontDoor": "HttpRedirect",
    "Gate": "SecurityMiddleware",
    "Headcount": "ConnectionCounter",
    "Shared": "Broadcast",
    "Shelf": "PackLibrary",
    "Sieve": "TraitFilter",
    "Studio": "WorkerClient",
    "Switchboard": "IceServer",
    "Tale": "EpilogueContents",
    "Visit": "TableSession",
    "Wire": "SrtpTransport",
    "Wording": "Translator",
    "check_door": "check_entry",
    "dock": "action_bar",
    "load_speaker": "load_synthesizer",
    "next_chore": "next_scheduled_action",
    "say_farewell": "announce_shutdown",
    "tale_of": "epilogue_contents",
    "wording": "translator",
}


class MovedModule(ModuleType):
    @property
    def __all__(self) -> list[str]:
        return [name for home in _homes(self.__name__) for name in vars(import_module(home)) if name[0] != "_"]

    def __setattr__(self, name: str, value: object) -> None:
        is_bookkeeping = name.startswith("__") or isinstance(value, ModuleType)
        if is_bookkeeping:
            super().__setattr__(name, value)
        else:
            setattr(import_module(_homes(self.__name__)[0]), RENAMED.get(name, name), value)


class OldNames(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not _homes(name):
            return None
        # Some old names still have a module, which has only lost part of what it held.
        if present := PathFinder.find_spec(name, path):
            present.loader_state, present.loader = present.loader, self
        return present or ModuleSpec(name, self, is_package=True)

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return None if spec.loader_state else MovedModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and (loader := module.__spec__.loader_state):
            module.__loader__ = module.__spec__.loader = loader
            loader.exec_module(module)
        vars(module)["__getattr__"] = partial(_look_up, module)


def install() -> None:
    sys.meta_path.insert(0, OldNames())


def _homes(name: str) -> list[str]:
    if not name.startswith("shelter."):
        return []
    old = name.removeprefix("shelter.")
    if old in MOVED:
        return [f"shelter.{home}" for home in MOVED[old].split()]
    package, _, module = name.rpartition(".")
    is_gone = package in sys.modules and not getattr(sys.modules[package], "__file__", None)
    return [f"{home}.{module}" for home in _homes(package)[:1]] if is_gone else []


def _look_up(module: ModuleType, name: str) -> object:
    # A submodule is looked for here before it is imported, and its package's homes may be the ones importing it.
    if not name.startswith("__") and not _is_submodule(module, name):
        for home in map(import_module, _homes(module.__name__)):
            for each in (name, RENAMED.get(name, name)):
                if hasattr(home, each):
                    return getattr(home, each)
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


def _is_submodule(module: ModuleType, name: str) -> bool:
    path = vars(module).get("__path__", [])
    return f"{module.__name__}.{name}".removeprefix("shelter.") in MOVED or bool(PathFinder.find_spec(name, path))
