"""What `shelter pack check` prints of a reading, as text or as JSON."""

import shlex
from collections.abc import Iterator

from shelter.packs.decks import ACTION, Deck, face
from shelter.packs.errors import say
from shelter.packs.result import Question, ReadCard, Reading
from shelter.rules.pack import Card


def as_json(reading: Reading, warnings: list[str], language: str, *, with_cards: bool) -> dict[str, object]:
    report: dict[str, object] = {"ok": reading.rejection is None}
    if reading.rejection:
        report["error"] = rejection(reading, language)
        if not with_cards:
            return report
    # Only the decks that every game needs are listed when empty.
    counts = {deck: count for deck, count in reading.decks.counts().items() if count or deck != Deck.CHARACTER}
    report |= {"counts": counts, "warnings": warnings}
    if reading.decks.extra:
        report["extra"] = {name: len(cards) for name, cards in reading.decks.extra.items()}
    if reading.decks.actions:
        report["actions"] = len(reading.decks.actions)
    if reading.open_questions:
        report["questions"] = [_question(question, language) for question in reading.open_questions]
    if with_cards:
        report["cards"] = [_card(card) for card in reading.cards]
        report["skipped"] = [
            {"text": line.text, "reason": line.reason.message(language), "role": line.role} for line in reading.lines
        ]
    return report


def rejection(reading: Reading, language: str) -> str:
    """Every cause at once, a line each."""
    asked = [question.refusal for question in reading.open_questions if not question.optional]
    causes = [note.message(language) for note in (reading.rejection, *reading.faults, *asked) if note]
    return "\n".join(dict.fromkeys(causes))


def as_text(reading: Reading, warnings: list[str], language: str, *, with_cards: bool) -> Iterator[str]:
    counts = reading.decks.counts()
    decks: dict[Deck | str, int] = {deck: counts[deck] for deck in Deck if counts[deck]}
    decks |= {ACTION: len(reading.decks.actions)} if reading.decks.actions else {}
    for deck, count in [*decks.items(), *((name, len(cards)) for name, cards in reading.decks.extra.items())]:
        yield f"{count:>5}  {say(language, f'name-{deck}') if deck in decks else deck}"
        if with_cards:
            yield from (f"         {_card_line(card, language)}" for card in reading.cards if card.deck == deck)
    sections = {
        "lines": [f"{line.reason.message(language)}  {line.text}" for line in reading.lines],
        "warnings": warnings,
        "questions": [_question_line(question, language) for question in reading.open_questions],
    }
    for name, lines in sections.items():
        if lines:
            yield f"\n{say(language, f'read-report-{name}')}"
            yield from (f"  {line}" for line in lines)
    gap = "\n" * any(sections.values())
    if reading.open_questions:
        yield gap + say(language, "read-report-open", cards=len(reading.cards), questions=len(reading.open_questions))
    elif not reading.rejection:
        yield gap + say(language, "checked", cards=len(reading.cards))


def _card(read: ReadCard) -> dict[str, object]:
    text, *translations = face(read.card).values()
    shown: dict[str, object] = {"deck": read.deck, "text": text, "tags": read.tags, "suggested": read.suggested}
    if translations:
        shown["translation"] = translations[0]
    if not isinstance(read.card, Card):
        shown["story"] = next(iter(read.card.story.values()))
    return shown


def _card_line(read: ReadCard, language: str) -> str:
    note = f" ({say(language, 'read-report-suggested')})" if read.suggested else ""
    return " | ".join(face(read.card).values()) + "".join(f" #{tag}" for tag in read.tags) + note


def _question(question: Question, language: str) -> dict[str, object]:
    fields = {name: getattr(question, name) for name in ("key", "topic", "subject", "choices", "guess", "count")}
    return {"question": question.message(language), **fields}


def _question_line(question: Question, language: str) -> str:
    samples = f" ({say(language, 'read-report-cards', count=question.count)}: {'; '.join(question.samples)})"
    answer = shlex.quote(f"{question.key}={question.guess or '…'}")
    hint = f"{say(language, 'read-report-answer')} {answer}  {', '.join(question.choices)}".rstrip()
    return f"{question.message(language)}{samples if question.samples else ''}\n      {hint}"
