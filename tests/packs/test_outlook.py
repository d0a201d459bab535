import pytest
from msgspec.structs import replace

from shelter.packs import builtin_pack
from shelter.packs.outlook import outlook
from shelter.rules.commands import Refusal
from shelter.rules.options import MAX_PLAYERS, MIN_PLAYERS, Options
from shelter.rules.pack import SKILLS, Card, Tag, Trait


def changed(change):
    pack = builtin_pack()
    return replace(pack, traits={trait: tuple(map(change, cards)) for trait, cards in pack.traits.items()})


def without(*tags):
    return changed(lambda card: replace(card, tags=tuple(tag for tag in card.tags if tag not in tags)))


@pytest.mark.parametrize("family", [False, True])
@pytest.mark.parametrize("players", [MIN_PLAYERS, 7, MAX_PLAYERS])
def test_the_built_in_pack_raises_no_warning(players, family):
    seen = outlook(builtin_pack(), Options(family=family), players)
    assert (seen.hopeless, seen.lacking) == (False, ())


@pytest.mark.parametrize("players", [MIN_PLAYERS, 9, 14, MAX_PLAYERS])
def test_in_a_harsh_world_only_a_poor_pack_raises_a_warning(players):
    seen = outlook(builtin_pack(), Options(harsh=True), players)
    assert (seen.hopeless, seen.lacking, seen.thrives < 0.6) == (False, (), True)
    assert outlook(without(Tag.MEDICINE, Tag.FOOD), Options(harsh=True), players).hopeless


@pytest.mark.parametrize("players", [MIN_PLAYERS, MAX_PLAYERS])
def test_a_pack_without_skills_is_hopeless_and_lacks_them_all(players):
    seen = outlook(without(*SKILLS), Options(), players)
    assert seen.hopeless
    assert set(seen.lacking) == SKILLS


def test_a_hopeless_pack_lacks_the_skills_that_only_facts_hold():
    pack = without(*SKILLS)
    pack = replace(pack, traits={**pack.traits, Trait.FACT: builtin_pack().traits[Trait.FACT]})
    seen = outlook(pack, Options(), 12)
    assert seen.hopeless
    assert set(seen.lacking) == SKILLS


def test_one_missing_skill_is_named_but_leaves_hope():
    seen = outlook(without(Tag.TECH), Options(), 8)
    assert (seen.hopeless, seen.lacking) == (False, (Tag.TECH,))


def test_a_skill_that_no_catastrophe_needs_is_not_missed():
    pack = without(Tag.TECH)
    pack = replace(pack, catastrophes=tuple(each for each in pack.catastrophes if Tag.TECH not in each.needs))
    assert outlook(pack, Options(), 8).lacking == ()


def test_a_rare_skill_is_lacking_only_at_a_small_table():
    pack = without(Tag.MEDICINE)
    doctors = tuple(Card(f"doctor-{number}", {"en": "Doctor"}, (Tag.MEDICINE,)) for number in range(2))
    pack = replace(pack, traits={**pack.traits, Trait.HOBBY: (*pack.traits[Trait.HOBBY][:28], *doctors)})
    assert outlook(pack, Options(), 4).lacking == (Tag.MEDICINE,)
    assert outlook(pack, Options(), 12).lacking == ()


def test_mature_cards_do_not_help_a_family_table():
    pack = changed(lambda card: replace(card, mature=True) if Tag.FOOD in card.tags else card)
    assert outlook(pack, Options(), 8).lacking == ()
    assert outlook(pack, Options(family=True), 8).lacking == (Tag.FOOD,)


def test_illness_alone_can_make_a_pack_hopeless():
    pack = builtin_pack()
    plagues = tuple(replace(card, tags=(Tag.GRAVE, Tag.CONTAGIOUS)) for card in pack.traits[Trait.HEALTH])
    seen = outlook(replace(pack, traits={**pack.traits, Trait.HEALTH: plagues}), Options(), 12)
    assert (seen.hopeless, seen.lacking) == (True, ())


def test_the_answer_does_not_flicker():
    assert outlook(builtin_pack(), Options(), 6) == outlook(builtin_pack(), Options(), 6)


def test_a_table_that_cannot_be_dealt_is_refused():
    with pytest.raises(Refusal):
        outlook(builtin_pack(), Options(), MIN_PLAYERS - 1)
