import pytest
from msgspec.structs import replace

from shelter.packs import Decks, builtin_pack
from shelter.rules.commands import Reason
from shelter.rules.deal import cards_shown, deal
from shelter.rules.options import Mode, Options
from shelter.rules.pack import Sex, Tag, Trait
from shelter.rules.phases import Intro
from tests.rules.table import PACK, SIZES, card, catastrophe, deck, pack_with, refused, threat


def deals(pack=PACK, players=8, times=30, **options):
    return [deal(pack, Options(**options), players, seed=str(seed), now=0) for seed in range(times)]


def hands(games):
    return [player.hand for game in games for player in game.players]


def card_ids(game):
    return [each.id for player in game.players for each in player.hand.values()]


@pytest.mark.parametrize(
    ("players", "seats"), list(zip(SIZES, [2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10], strict=True))
)
def test_seats_are_half_the_table_rounded_down(players, seats):
    assert deals(players=players, times=1)[0].bunker.seats == seats


def test_a_game_opens_with_an_intro_a_bunker_and_seven_closed_traits_each():
    (game,) = deals(times=1)
    assert game.phase == Intro()
    assert len({feature.id for feature in game.bunker.features}) == 3
    assert all(set(player.closed) == set(Trait) and not player.open for player in game.players)


def test_the_defaults_are_those_of_the_rules():
    assert Options() == Options(
        Mode.CLASSIC, 45, 120, open_votes=False, justification=True, events=True, goals=True, traitor=False
    )


@pytest.mark.parametrize(
    ("players", "options", "reason"),
    [
        (3, {}, Reason.TOO_FEW_PLAYERS),
        (21, {}, Reason.TOO_MANY_PLAYERS),
        (4, {"traitor": True}, Reason.TRAITOR_NEEDS_FIVE),
        (6, {"speech": 601}, Reason.BAD_OPTIONS),
        (6, {"discussion": 0}, Reason.BAD_OPTIONS),
    ],
)
def test_an_impossible_table_is_refused(players, options, reason):
    with refused(reason):
        deals(players=players, **options)


def test_the_seed_decides_the_deal():
    first, second = deals(times=2)
    assert first == deals(times=1)[0]
    assert card_ids(first) != card_ids(second)


def test_no_trait_or_action_card_is_dealt_twice():
    for game in deals(players=12):
        assert len({*card_ids(game), game.reserve.profession.id}) == 12 * 7 + 1
        assert len({player.action for player in game.players} - {None}) == 12


def test_hardcore_has_no_action_cards():
    assert {player.action for game in deals(mode=Mode.HARDCORE) for player in game.players} == {None}


@pytest.mark.parametrize(
    ("condition", "holders"),
    [
        ({"min_age": 50}, {(Sex.MALE, 50)}),
        ({"max_age": 19}, {(Sex.FEMALE, 19)}),
        ({"only_sex": Sex.MALE}, {(Sex.MALE, 50)}),
        ({}, {(Sex.FEMALE, 19), (Sex.MALE, 50)}),
    ],
)
def test_the_dealer_obeys_age_and_sex(condition, holders):
    people = deck("girl", sex=Sex.FEMALE, age=19) + deck("man", sex=Sex.MALE, age=50)
    pack = pack_with(biology=people, fact=deck("plain") + deck("special", **condition))
    special = [hand[Trait.BIOLOGY] for hand in hands(deals(pack)) if hand[Trait.FACT].id.startswith("special")]
    assert {(person.sex, person.age) for person in special} == holders


@pytest.mark.parametrize(("tagged", "wary"), [("health", "fact"), ("fact", "health")])
def test_cards_that_exclude_each_other_never_meet(tagged, wary):
    ill = tuple(card(f"ill-{number}", Tag.ILL) for number in range(30))
    pack = pack_with(**{tagged: deck("a") + ill, wary: deck("b") + deck("wary", never_with=(Tag.ILL,))})
    pairs = {(bool(hand[Trait(tagged)].tags), bool(hand[Trait(wary)].never_with)) for hand in hands(deals(pack))}
    assert pairs == {(False, False), (False, True), (True, False)}


def test_built_in_hands_meet_their_conditions():
    for hand in hands(deals(builtin_pack(), players=12)):
        person, tags = hand[Trait.BIOLOGY], {tag for each in hand.values() for tag in each.tags}
        for each in hand.values():
            assert (each.min_age or 0) <= person.age <= (each.max_age or 200)
            assert each.only_sex in (None, person.sex)
            assert tags.isdisjoint(each.never_with)


def test_the_profession_for_retraining_has_no_conditions():
    pack = pack_with(profession=(*deck("veteran", min_age=20), card("anyone")))
    assert {game.reserve.profession.id for game in deals(pack)} == {"anyone"}


@pytest.mark.parametrize("hobbies", [deck("few", 7), deck("for-elders", min_age=80)])
def test_a_pack_that_cannot_fill_the_hands_is_refused(hobbies):
    with refused(Reason.PACK_TOO_SMALL):
        deals(pack_with(hobby=hobbies))


def test_a_family_table_gets_nothing_mature_and_no_birth():
    pack = replace(
        pack_with(health=deck("mild") + deck("grim", mature=True)),
        features=deck("mild") + deck("grim", mature=True),
        catastrophes=(catastrophe("mild"), catastrophe("grim", mature=True)),
        threats=(threat("mild"), threat("grim", mature=True), threat("birth", birth=True)),
    )
    for game in deals(pack, family=True):
        healths = [player.closed[Trait.HEALTH] for player in game.players]
        dealt = [game.catastrophe, *game.bunker.features, *game.reserve.features, *game.reserve.threats, *healths]
        assert all(each.id.startswith("mild") for each in dealt)


def test_a_rematch_avoids_the_cards_just_seen():
    first = deal(builtin_pack(), Options(), 12, seed="same", now=0)
    second = deal(builtin_pack(), Options(), 12, seed="same", now=0, after=first)
    assert set(card_ids(first)).isdisjoint(card_ids(second))
    assert first.catastrophe != second.catastrophe


@pytest.mark.parametrize(("players", "family"), [(4, True), (8, False), (12, False)])
def test_no_card_comes_again_until_half_its_deck_is_used(players, family):
    pack, recent, again = builtin_pack(), [], 0
    sizes = {
        deck: sum(not (family and each.mature) for each in cards) for deck, cards in Decks.of(pack).by_deck().items()
    }
    for number in range(60):
        shown = cards_shown(deal(pack, Options(family=family), players, seed=str(number), now=0, recent=recent))
        for key in set(shown).intersection(recent):
            deck = key.partition(":")[0]
            since = {each for each in recent[: recent.index(key)] if each.startswith(f"{deck}:")}
            assert len(since) >= sizes[deck] / 2, key
            again += 1
        recent = shown + recent
    assert again, "a card that has rested comes back"


def test_a_resting_card_is_dealt_where_no_other_fits_and_the_other_decks_still_rest():
    pack = pack_with(hobby=(*deck("hobby", 4), *deck("senior", 4, min_age=70)))
    first = deal(pack, Options(), 4, seed="first", now=0)
    second = deal(pack, Options(), 4, seed="second", now=0, recent=cards_shown(first))
    repeated = {key.partition(":")[0] for key in set(cards_shown(first)) & set(cards_shown(second))}
    assert repeated == {"hobby", "catastrophe"}, "this pack has one catastrophe"


def test_a_rematch_repeats_cards_when_the_pack_has_no_others():
    pack = pack_with(hobby=deck("hobby", 8))
    second = deal(pack, Options(), 8, seed="next", now=0, after=deals(pack, times=1)[0])
    assert {player.closed[Trait.HOBBY].id for player in second.players} == {each.id for each in deck("hobby", 8)}


def test_everyone_has_one_of_four_goals_which_never_names_its_owner():
    goals = [(seat, player.goal) for game in deals() for seat, player in enumerate(game.players)]
    assert {goal.kind for _, goal in goals} == {"together", "keep_out", "keep_closed", "thrive"}
    assert {goal.trait for _, goal in goals} == {None, Trait.HOBBY, Trait.PHOBIA, Trait.FACT}
    for seat, goal in goals:
        assert goal.target != seat
        assert (goal.target is not None) == (goal.kind in ("together", "keep_out"))


def test_goals_and_the_traitor_can_be_off():
    assert not any(player.goal or player.traitor for game in deals(goals=False) for player in game.players)


def test_there_is_one_traitor_in_any_seat_with_no_other_goal():
    seats = set()
    for game in deals(players=5, traitor=True):
        (seat,) = [seat for seat, player in enumerate(game.players) if player.traitor]
        assert game.players[seat].goal is None
        seats.add(seat)
    assert seats == set(range(5))
