"""The log's entries in words. A name is never declined, so every line fits anyone."""

from collections.abc import Iterable, Iterator, Sequence

from shelter.i18n.translator import Translator
from shelter.narration.bots.log_items import talk_items
from shelter.narration.item import Item
from shelter.narration.moderator import act_item
from shelter.narration.phrases import action_item, action_name, event_item, trait_items, trait_name
from shelter.narration.poll import poll_item
from shelter.narration.tally import ballot_title, closed_tally, tally_item
from shelter.rules import facts
from shelter.rules.moderation import without_undone
from shelter.rules.phases import Seat
from shelter.state import log_entries
from shelter.state.log_entries import Aside, Entry
from shelter.state.names import isolated
from shelter.state.talk import Pleaded, Remark
from shelter.state.view import TableView

ADDRESSED = (log_entries.MuteChanged, log_entries.HostChanged)
"""Their words depend on who reads them."""


def log_lines(entries: Iterable[Entry], names: list[str], t: Translator) -> list[Item]:
    """`names` are by seat."""
    return [line for entry in entries for line in _lines(entry, names, t)]


def log_for_reader(entries: Sequence[Entry], view: TableView, t: Translator) -> list[Item]:
    """The entries that led up to `view`, each under the names of its own time, and addressed to the view's person."""
    lines: list[Item] = []
    for entry, names in zip(entries, _names_over_time(entries, view.names), strict=True):
        if isinstance(entry, log_entries.MuteChanged) and entry.person and entry.person == view.person:
            lines.append(Item(t("log-you-muted" if entry.muted else "log-you-unmuted"), "mic-off"))
        elif isinstance(entry, log_entries.HostChanged) and entry.person and entry.person == view.person:
            lines.append(Item(t("log-you-host"), "crown"))
        else:
            lines += _lines(entry, names, t)
        if isinstance(entry, facts.Eliminated | facts.PlayerQuit) and view.game and _stands(entry, entries):
            # No card reaches a player who is out, so their hand is still as it was laid open.
            hand = trait_items(view.game.seats[entry.seat].open, t)
            text = "\n".join(f"{each.label}: {each.text}" for each in hand)
            lines.append(Item(text, "eye", t("log-hand", name=names[entry.seat]), "hand"))
    return lines


def _stands(leaving: Entry, entries: Sequence[Entry]) -> bool:
    return any(each is leaving for each in without_undone(entries))


def _names_over_time(entries: Sequence[Entry], latest: list[str]) -> list[list[str]]:
    """By seat, after each entry. A seat's earlier name is found by undoing the changes that followed."""
    names, over_time = latest, []
    for entry in reversed(entries):
        over_time.append(names)
        if isinstance(entry, log_entries.SeatTaken) and entry.seat is not None:
            names = [isolated(entry.before) if seat == entry.seat else name for seat, name in enumerate(names)]
        elif isinstance(entry, log_entries.SeatTaken | log_entries.Renamed):
            names = [isolated(entry.before) if name == isolated(entry.after) else name for name in names]
    return over_time[::-1]


def _lines(entry: Entry, names: list[str], t: Translator) -> Iterator[Item]:
    if isinstance(entry, Aside):
        yield _aside(entry, t)
    elif isinstance(entry, Remark | Pleaded):
        yield from talk_items(entry, names, t)
    elif isinstance(entry, log_entries.GameStarted):
        yield Item(t("log-started"), kind="heading")
    elif isinstance(entry, log_entries.PollClosed):
        yield poll_item(entry.totals, names, t)
    else:
        yield from _fact(entry, names, t)


def _fact(fact: facts.Fact, names: list[str], t: Translator) -> Iterator[Item]:
    def listed(seats: Iterable[Seat]) -> str:
        return ", ".join(names[seat] for seat in seats)

    match fact:
        case facts.RoundStarted(number, event):
            yield Item(t("log-round", number=number), kind="heading")
            if event:
                yield event_item(event, t)
        case facts.QuotaSet(alive, seats, quota):
            yield Item(t("log-quota", alive=alive, seats=seats, leaving=quota), "seats")
        case facts.TraitOpened(seat, trait, card, by):
            message = "log-opened-by-chance" if by is facts.OpenedBy.CHANCE else "log-opened"
            yield Item(t.of(card.text), trait.kind, t(message, name=names[seat], trait=trait_name(trait, t)))
        case facts.TraitChanged(seat, trait, card):
            yield Item(t.of(card.text), trait.kind, t("log-changed", name=names[seat], trait=trait_name(trait, t)))
        case facts.CardPlayed(seat, action, target, own):
            message, aim = ("log-played", "") if target is None else ("log-played-on", names[target])
            label = t(message, name=names[seat], card=action_name(action, own, t), target=aim)
            yield action_item(action, t, label, "event", own)
        case facts.FeatureGained(feature):
            yield Item(t.of(feature.text), "feature", t("log-feature-gained"))
        case facts.FeatureLost(feature):
            yield Item(t.of(feature.text), "feature", t("log-feature-lost"))
        case facts.BallotClosed():
            yield Item(ballot_title(fact, t), kind="heading")
            yield from (tally_item(row, t) for row in closed_tally(fact, names, t))
        case facts.SuspectsNamed(suspects, by_lot):
            yield Item(t("log-suspects", names=listed(suspects)), "warning")
            if by_lot:
                yield Item(t("log-by-lot", names=listed(by_lot)), "dice")
        case facts.LotDrawn(among, drawn):
            yield Item(t("log-lot", names=listed(among), name=names[drawn]), "dice")
        case facts.Tied(among):
            yield Item(t("log-tie", names=listed(among)), "clock")
        case facts.Vetoed(seat):
            yield Item(t("log-veto", name=names[seat]), "shield")
        case facts.Eliminated(seat):
            yield Item(t("log-out", name=names[seat]), "door", kind="danger")
        case facts.PlayerQuit(seat):
            yield Item(t("log-quit", name=names[seat]), "door", kind="danger")
        case facts.Moderated(act):
            yield act_item(act, names, t)
        case facts.DoorsClosed(survivors):
            # The verdict is for the epilogue to tell, at each reader's own pace.
            yield Item(t("log-doors"), kind="heading")
            yield Item(t("log-inside", names=listed(survivors)), "bunker")


def _aside(aside: Aside, t: Translator) -> Item:
    match aside:
        case log_entries.Said():
            return Item(aside.text, "chat", isolated(aside.name), "chat")
        case log_entries.Renamed():
            return Item(t("log-renamed", before=isolated(aside.before), after=isolated(aside.after)), "seats")
        case log_entries.SeatTaken() if _is_a_return(aside):
            return Item(t("log-seat-back", name=isolated(aside.after)), "seats")
        case log_entries.SeatTaken():
            message = "log-seat-handed" if aside.by_host else "log-seat-taken"
            return Item(t(message, before=isolated(aside.before), after=isolated(aside.after)), "seats")
        case log_entries.BotStandsIn():
            return Item(t("log-bot", name=isolated(aside.name)), "bot")
        case log_entries.Removed():
            return Item(t("log-removed", name=isolated(aside.name)), "crown")
        case log_entries.HostChanged():
            return Item(t("log-host", name=isolated(aside.name)), "crown")
        case log_entries.ModeratorChanged():
            message = "log-moderator-sees" if aside.sees_secrets else "log-moderator"
            return Item(t(message, name=isolated(aside.name)) if aside.name else t("log-no-moderator"), "moderator")
        case log_entries.MuteChanged():
            return Item(t("log-muted" if aside.muted else "log-unmuted", name=isolated(aside.name)), "mic-off")
        case log_entries.HostDid():
            return Item(t(f"log-{aside.deed}"), "crown")


def _is_a_return(taken: log_entries.SeatTaken) -> bool:
    """Erasure leaves no person to compare, but the same dash on both sides."""
    return taken.before == taken.after or (taken.after_person is not None and taken.before_person == taken.after_person)
