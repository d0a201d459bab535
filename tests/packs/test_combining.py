from pathlib import Path

import pytest
from msgspec import structs

from shelter.packs import Decks, builtin_pack, check_playable, combine, read_lines, read_path
from shelter.rules.pack import Card, Tag, Trait
from shelter.rules.traits import CHARACTER

FANTASY = read_path(Path(__file__).parent / "fixtures" / "format-1.toml")


def professions(own, *, replace):
    base = combine(builtin_pack(), FANTASY, replace=True)
    return combine(base, read_lines(own), replace=replace).traits[Trait.PROFESSION]


def with_deck(trait, count, **details):
    cards = tuple(Card(f"card-{number}", {"en": f"Card {number}"}, **details) for number in range(count))
    return combine(builtin_pack(), Decks({trait: cards}), replace=True)


@pytest.mark.parametrize("replace", [False, True])
def test_only_the_decks_that_a_pack_has_are_touched(replace):
    before = Decks.of(builtin_pack()).counts()
    pack = combine(builtin_pack(), read_lines("Хобби: Дейлики"), replace=replace)
    assert Decks.of(pack).counts() == before | {"hobby": 1 if replace else before["hobby"] + 1}
    assert pack.perfect_health == builtin_pack().perfect_health


def test_a_full_pack_replaces_everything_with_its_own_cure():
    pack = combine(builtin_pack(), FANTASY, replace=True)
    assert Decks.of(pack).by_deck() == FANTASY.by_deck() | {CHARACTER: builtin_pack().traits[CHARACTER]}
    assert pack.perfect_health.id == "blessed"


def test_adding_a_pack_to_itself_changes_nothing():
    assert combine(builtin_pack(), Decks.of(builtin_pack()), replace=False) == builtin_pack()


@pytest.mark.parametrize(("replace", "count"), [(False, 2), (True, 1)])
def test_a_bare_text_that_the_base_knows_keeps_its_tags_and_is_not_doubled(replace, count):
    cards = professions("Профессия: знахарь\nПрофессия: Hedge healer", replace=replace)
    assert len(cards) == count
    assert (cards[0].tags, cards[0].text["en"]) == ((Tag.MEDICINE, Tag.NATURE), "Hedge healer")


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize(
    ("pasted", "card_id", "text"),
    [
        ("Dentist", "dentist", {"en": "Dentist", "ru": "Стоматолог"}),
        ("стоматолог", "dentist", {"en": "Dentist", "ru": "стоматолог"}),
        ("Vet", "hamster-vet", {"en": "Vet"}),
    ],
)
def test_a_bare_title_is_the_built_in_card_without_its_joke(pasted, card_id, text, replace):
    (twin,) = [card for card in builtin_pack().traits[Trait.PROFESSION] if card.id == card_id]
    cards = combine(builtin_pack(), read_lines(pasted, Trait.PROFESSION), replace=replace).traits[Trait.PROFESSION]
    assert Tag.MEDICINE in twin.tags
    assert cards[0] == structs.replace(twin, text=text)
    assert twin not in cards


@pytest.mark.parametrize(
    ("pasted", "tags"),
    [("Boxer", (Tag.DEFENCE,)), ("Cook", (Tag.FOOD,)), ("Guard", ()), ("Boxer, retired", ())],
)
def test_a_title_is_recognised_only_where_it_names_one_card(pasted, tags):
    texts = {
        "Boxer: 2 wins": Tag.DEFENCE,
        "Cook, on the run": Tag.SURVIVAL,
        "Cook": Tag.FOOD,
        "Guard, asleep": Tag.DEFENCE,
        "Guard (of a library)": Tag.TEACHING,
    }
    cards = tuple(Card(f"card-{number}", {"en": text}, (tag,)) for number, (text, tag) in enumerate(texts.items()))
    base = combine(builtin_pack(), Decks({Trait.PROFESSION: cards}), replace=True)
    (card,) = combine(base, read_lines(pasted, Trait.PROFESSION), replace=True).traits[Trait.PROFESSION]
    assert card.tags == tags


@pytest.mark.parametrize("own", ["deck,text,tags,id\nprofession,Шаман,morale,healer", "Профессия: Знахарь #morale"])
def test_a_card_with_a_known_id_or_details_of_its_own_takes_the_old_ones_place(own):
    assert [card.tags for card in professions(own, replace=False)] == [(Tag.MORALE,), ()]


@pytest.mark.parametrize(("trait", "needs"), [(Trait.HOBBY, 6), (Trait.PROFESSION, 7)])
def test_a_deck_must_be_large_enough_for_the_table(trait, needs, refusal):
    check_playable(with_deck(trait, needs), 6, False)
    error = refusal(check_playable, with_deck(trait, needs - 1), 6, False)
    assert f"too small for 6 players: it has {needs - 1} of the {needs} cards needed" in error.message("en")


def test_cards_for_adults_do_not_count_at_a_family_table(refusal):
    pack = with_deck(Trait.FACT, 6, mature=True)
    check_playable(pack, 6, False)
    assert refusal(check_playable, pack, 6, True).cause == "too-few-for-family"


def test_retraining_needs_a_profession_without_conditions(refusal):
    assert refusal(check_playable, with_deck(Trait.PROFESSION, 9, min_age=30), 4, False).cause == "no-free-profession"


def test_a_bunker_needs_five_features(refusal):
    pack = builtin_pack()
    check_playable(structs.replace(pack, features=pack.features[:5]), 4, False)
    assert refusal(check_playable, structs.replace(pack, features=pack.features[:4]), 4, False).cause == "too-few"


def test_a_birth_cannot_be_the_only_threat(refusal):
    pack = structs.replace(builtin_pack(), threats=FANTASY.threats[1:])
    assert refusal(check_playable, pack, 4, False).cause == "only-births"
