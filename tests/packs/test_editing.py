"""Changes to a kept pack, and the workbook that holds all of it."""

import io

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from shelter.packs import (
    MAX_CARDS,
    Decks,
    PackError,
    Upload,
    builtin_pack,
    check_playable,
    combine,
    read_file,
    read_lines,
    read_pack,
    read_path,
)
from shelter.packs.card_rows import builtin_cards
from shelter.packs.editing import Conflict, Edit, apply_edits, check_edits, shown_rows
from shelter.packs.merging import merged
from shelter.packs.workbook_export import to_workbook
from shelter.rules.pack import Tag, Trait, Verdict
from tests.packs.test_format import FIXTURES, FORMAT_1

EMPTY = Decks()
MUG = {"deck": "baggage", "ru": "Кружка начальника"}
AUDIT = {"deck": "catastrophe", "en": "The audit", "story_en": "It began on Monday."}
TOAST = {"deck": "action", "en": "A toast", "story_en": "Everyone drinks.", "effect": "table"}


def edited(decks, *edits, **switches):
    return apply_edits(decks, check_edits(edits), switches)[0]


def with_cards(*rows, to=EMPTY):
    return edited(to, *(Edit(after=row) for row in rows))


def row_with(decks, text):
    return next(row for row in shown_rows(decks) if text in row.values())


def played(decks, trait, text):
    return [card for card in combine(builtin_pack(), decks, replace=False).traits[trait] if text in card.text.values()]


def test_every_edit_is_undone_by_its_reverse():
    start = with_cards(MUG, AUDIT, TOAST)
    mug, audit = row_with(start, MUG["ru"]), row_with(start, "The audit")
    edits = [Edit(mug, mug | {"id": "", "ru": "Чашка", "deck": "fact"}), Edit(audit), Edit(after=MUG | {"ru": "Стул"})]
    changed, made = apply_edits(start, check_edits(edits), {})
    assert {row.get("ru", row.get("en")) for row in shown_rows(changed)} == {"Чашка", "Стул", "A toast"}
    assert edited(changed, *(Edit(each.after, each.before) for each in made)) == start


def test_an_edit_leaves_the_other_cards_of_a_stored_pack_as_they_were():
    stored = msgspec.json.decode((FIXTURES / "stored.json").read_bytes(), type=Decks)
    changed = with_cards(MUG, to=stored)
    assert edited(changed, Edit(row_with(changed, MUG["ru"]))) == stored


@pytest.mark.parametrize("decks", [read_path(FORMAT_1), Decks.of(builtin_pack())], ids=["format 1", "built-in"])
def test_saving_a_card_as_it_is_shown_changes_nothing(decks):
    assert apply_edits(decks, check_edits([Edit(row, row) for row in shown_rows(decks)]), {}) == (decks, [])


def test_a_card_changed_in_another_tab_is_not_overwritten_or_deleted_unseen():
    start = with_cards(MUG)
    mug = row_with(start, MUG["ru"])
    other_tab = edited(start, Edit(mug, mug | {"tags": "food"}))
    for stale in (Edit(mug, mug | {"mature": "yes"}), Edit(mug)):
        with pytest.raises(Conflict) as conflict:
            edited(other_tab, stale)
        assert conflict.value.current["tags"] == "food"


def test_a_card_deleted_in_another_tab_is_saved_as_a_new_one():
    mug = row_with(with_cards(MUG), MUG["ru"])
    assert edited(EMPTY, Edit(mug, mug | {"mature": "yes"})).traits[Trait.BAGGAGE][0].mature


def test_an_edit_whose_answer_was_lost_can_be_sent_again():
    start = with_cards(MUG)
    mug = row_with(start, MUG["ru"])
    for edit in (Edit(after=AUDIT), Edit(mug, mug | {"tags": "food"}), Edit(mug, MUG | {"ru": "Чашка"}), Edit(mug)):
        once = edited(start, edit)
        assert edited(once, edit) == once != start


def test_tags_are_suggested_only_on_request_and_a_persons_always_win():
    keeper = {"deck": "profession", "en": "Beekeeper on the office roof"}
    surgeon = {"deck": "profession", "en": "Dentist"}
    for row, tags in (
        (keeper | {"suggested": "yes"}, {Tag.FOOD}),
        (keeper | {"tags": "tech"}, {Tag.TECH}),
        (keeper, set()),
        (surgeon | {"suggested": "yes"}, {Tag.MEDICINE}),
        (surgeon, set()),
    ):
        [card] = played(with_cards(row), Trait.PROFESSION, row["en"])
        assert set(card.tags) - {Tag.NATURE} == tags, row


def test_a_title_and_a_story_make_a_catastrophe_or_a_threat():
    decks = with_cards(AUDIT, AUDIT | {"deck": "threat", "won_en": "It is put off."})
    assert all(decks.catastrophes[0].endings[verdict]["en"] for verdict in Verdict)
    assert (decks.threats[0].won, bool(decks.threats[0].lost)) == ({"en": "It is put off."}, True)


def test_a_reworded_sex_and_age_card_goes_by_its_new_words():
    decks = with_cards({"deck": "biology", "en": "Woman, 34"})
    [woman] = shown_rows(decks)
    [card] = edited(decks, Edit(woman, woman | {"id": "", "en": "Man, 52"})).traits[Trait.BIOLOGY]
    assert (card.sex, card.age) == ("male", 52)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (MUG | {"ru": " "}, "no text"),
        (MUG | {"ru": "я" * 121}, "limit of 120"),
        (MUG | {"ru": "кружка начальника", "tags": "food"}, "already in this deck"),
        (MUG | {"ru": "Стул", "tags": "grave"}, "means nothing in the deck"),
        (MUG | {"ru": "Стул", "en": "Стол"}, "Translate it"),
        (MUG | {"ru": "Стул", "min_age": "old"}, "is not an age"),
        (MUG | {"deck": "pockets"}, "no deck called"),
        (AUDIT | {"story_en": ""}, "a title and a story"),
        (TOAST | {"story_en": ""}, "told what to do"),
        (TOAST | {"effect": "win"}, "no effect"),
    ],
)
def test_a_bad_card_is_refused_in_words(row, words):
    with pytest.raises(PackError, match=words):
        with_cards(row, to=with_cards(MUG))


def test_a_full_pack_takes_no_more_and_can_still_be_changed():
    full = read_lines("\n".join(f"Fact number {number}" for number in range(MAX_CARDS)), Trait.FACT)
    with pytest.raises(PackError, match="at most 3,000 cards"):
        with_cards(MUG, to=full)
    assert edited(full, Edit(shown_rows(full)[0], MUG)).counts()["baggage"] == 1


def test_a_built_in_card_is_switched_off_and_on():
    card = builtin_pack().traits[Trait.HOBBY][0]
    off = edited(EMPTY, **{f"hobby:{card.id}": False, "action:gag": False, "hobby:unheard-of": False})
    pack = combine(builtin_pack(), off, replace=False)
    assert (pack.traits[Trait.HOBBY], pack.actions_off) == (builtin_pack().traits[Trait.HOBBY][1:], {"gag"})
    assert edited(off, **dict.fromkeys(off.off, True)) == EMPTY


@pytest.mark.parametrize(("deck", "words"), [("threat", "“Threat” is too small"), ("action", "too few action cards")])
def test_a_deck_that_is_all_switched_off_cannot_be_played(deck, words):
    off = edited(EMPTY, **{":".join(key): False for key in builtin_cards() if key[0] == deck})
    with pytest.raises(PackError, match=words):
        check_playable(combine(builtin_pack(), off, replace=False), 4, family=False)


def test_a_card_deleted_from_a_copy_of_ours_is_not_dealt_from_the_original():
    copy, text = Decks.of(builtin_pack()), builtin_pack().traits[Trait.HOBBY][0].text["en"]
    assert played(edited(copy, Edit(row_with(copy, text))), Trait.HOBBY, text) == []


def test_packs_combine_without_repeats_and_without_losing_a_card_to_a_shared_id():
    first = with_cards(MUG | {"id": "thing", "tags": "food"}, TOAST)
    second = edited(with_cards(MUG, MUG | {"id": "thing", "ru": "Стул"}, AUDIT), **{"action:gag": False})
    both = merged([first, second])
    assert [(card.text["ru"], card.tags) for card in both.traits[Trait.BAGGAGE]] == [
        ("Кружка начальника", (Tag.FOOD,)),
        ("Стул", ()),
    ]
    assert (both.actions, both.catastrophes, both.off) == (first.actions, second.catastrophes, ("action:gag",))


def everything():
    lines = {"inside_ru": "{name} пьёт из неё.", "outside_en": "{name} keeps it.", "tags": "food morale"}
    rows = (MUG | lines, AUDIT, TOAST, {"deck": "Телосложение (new trait)", "ru": "Зануда"})
    gag = {"deck": "action", "ru": "Тсс", "effect": "gag", "mature": "yes"}
    decks = with_cards(*rows, gag, {"deck": "profession", "en": "Dentist", "suggested": "yes"}, to=read_path(FORMAT_1))
    return edited(decks, **{"action:spy": False, f"threat:{builtin_pack().threats[0].id}": False})


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize(
    "make",
    [everything, lambda: Decks.of(builtin_pack()), lambda: with_cards(TOAST), lambda: Decks(off=("action:spy",))],
)
def test_a_workbook_reads_back_without_loss_or_questions(make, language):
    decks = make()
    reading = read_pack([Upload("pack.xlsx", to_workbook(decks, language))])
    assert (reading.decks, reading.questions, reading.refusal) == (decks, (), None)


PIECES = ["=", "'", "+", "-", "@", "; ", "1", "007", "1.50", "#food", " #", "|", ",", '"', "Hobby", "deck", "total"]
PIECES += ["SUM(A1)", "я", "TRUE", ":", " ", "&", "<b>", "2024-01-01", "#N/A", "*"]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from([MUG, MUG | {"deck": "hobby"}, AUDIT, TOAST]), TEXTS, TEXTS), max_size=12))
def test_whatever_the_editor_takes_stays_text_in_a_workbook(cards):
    decks = with_cards(MUG)
    for row, text, line in cards:
        try:
            decks = with_cards(row | {"ru": text, "story_ru" if "story_en" in row else "inside_ru": line}, to=decks)
        except PackError:
            continue
    data = to_workbook(decks, "en")
    cells = [cell for sheet in load_workbook(io.BytesIO(data)) for row in sheet for cell in row if cell.value]
    assert {cell.data_type for cell in cells} == {"s"}
    assert read_file("pack.xlsx", data) == decks
