"""Character, second baggage and a pack's own traits, from the pack to the story."""

import pickle

import msgspec
import pytest
from msgspec.structs import replace

from shelter.commands.simulate import play
from shelter.i18n.translator import LANGUAGES, translator
from shelter.narration.epilogue.plain_text import whole_ending
from shelter.narration.log import log_lines
from shelter.narration.phrases import trait_items
from shelter.packs import Decks, PackError, builtin_pack, check_playable, combine, read_lines
from shelter.packs.story.choice import with_story
from shelter.rules.action_cards import ACTION_CARDS, Use
from shelter.rules.bots import random_bot
from shelter.rules.deal import cards_shown, deal
from shelter.rules.epilogue import STAND_IN, score_game
from shelter.rules.model import Game
from shelter.rules.options import MAX_PLAYERS, Options
from shelter.rules.outcome import Source, Topic
from shelter.rules.pack import TRAITS, Card, Tag, Trait
from shelter.rules.slipped_cards import SlippedCard, slip_in
from shelter.rules.traits import CHARACTER, MAX_EXTRA_TRAITS, SECOND_BAGGAGE, own_trait
from tests.story.games import reading

NAME = "Сила {name} / <b>"
POWER = own_trait(NAME)
EXTRAS = (CHARACTER, SECOND_BAGGAGE, POWER)


def cards(word, count, **details):
    return tuple(Card(f"card-{number}", {"en": f"{word} {number}"}, **details) for number in range(count))


PACK = combine(builtin_pack(), Decks(extra={NAME: cards("Power", MAX_PLAYERS)}), replace=False)


def dealt(players=6, seed="seed", pack=PACK, extra=EXTRAS, **options):
    return deal(pack, Options(extra_traits=tuple(map(str, extra)), **options), players, seed=seed, now=0)


def test_the_seven_are_still_all_the_members():
    assert len(Trait) == len(TRAITS) == 7
    assert Trait("character") is CHARACTER
    assert pickle.loads(pickle.dumps(EXTRAS)) == EXTRAS
    for unknown in ("mood", "own:", "own", 3):
        with pytest.raises(ValueError, match="not a valid"):
            Trait(unknown)


@pytest.mark.parametrize("family", [False, True])
def test_a_full_table_is_dealt_every_extra_trait_and_no_card_twice(family):
    for seed in "abcde":
        hands = [player.hand for player in dealt(MAX_PLAYERS, seed, family=family).players]
        assert {tuple(hand) for hand in hands} == {(*TRAITS, *EXTRAS)}
        held = [(trait.deck, card.id) for hand in hands for trait, card in hand.items()]
        assert len(set(held)) == len(held)


def test_extra_traits_add_no_round_and_are_saved_with_the_game():
    game = dealt()
    assert game.last_round == dealt(extra=()).last_round
    assert msgspec.json.decode(msgspec.json.encode(game), type=Game) == game
    assert all(len(key.split()) == 1 for key in cards_shown(game))


def test_a_trait_that_the_pack_no_longer_offers_is_left_out():
    game = dealt(pack=builtin_pack(), extra=(POWER, SECOND_BAGGAGE, Trait.HOBBY, CHARACTER))
    assert game.options.extra_traits == (CHARACTER, SECOND_BAGGAGE)


@pytest.mark.parametrize("trait", EXTRAS)
def test_an_extra_trait_stands_in_for_a_profession(trait):
    game, kit = dealt(), Card("kit", {"en": "Kit"}, (Tag.MEDICINE,))
    idle = dict.fromkeys(game.players[0].closed, Card("idle", {"en": "Idle"}))
    game = game.with_player(0, replace(game.players[0], closed=idle | {trait: kit}))
    [doctor] = [line for line in score_game(game, [0]).lines if line.topic is Topic.DOCTOR]
    assert (doctor.points, doctor.sources) == (STAND_IN, (Source(0, trait, kit),))


@pytest.mark.parametrize("card", ["swap_baggage", "commotion"])
def test_a_card_that_names_baggage_takes_the_first(card):
    before = dealt()
    after = ACTION_CARDS[card].effect(before, Use(0, 1, ()))
    assert after.players[0].card(Trait.BAGGAGE) != before.players[0].card(Trait.BAGGAGE)
    assert [x.card(SECOND_BAGGAGE) for x in after.players] == [x.card(SECOND_BAGGAGE) for x in before.players]


def test_a_slipped_card_that_is_someones_second_baggage_is_not_dealt_again():
    game = dealt()
    assert slip_in(game, [SlippedCard(Trait.BAGGAGE, game.players[2].card(SECOND_BAGGAGE))]) == (game, [])


@pytest.mark.parametrize("language", LANGUAGES)
def test_extra_traits_are_named_in_the_hand_the_log_and_the_story(language):
    t, told, logged = translator(language), set(), ""
    for seed in "abcdef":
        played = play(dealt(seed=seed), random_bot)
        game = with_story(played.game, played.log)
        logged += str(log_lines(played.log, list("ABCDEF"), t))
        for passage in whole_ending(reading(game, language)):
            assert "{" not in passage.text
            for cited in passage.cards:
                assert cited.seat is None or game.players[cited.seat].card(Trait(cited.deck)).id == cited.id
                told.add(cited.deck)
    names = [t("trait-character"), t("trait-second-baggage"), NAME]
    items = trait_items(game.players[0].hand, t)[len(TRAITS) :]
    assert [(each.icon, each.label) for each in items] == list(zip(("character", "baggage", "own"), names, strict=True))
    assert all(name in logged for name in names)
    assert told >= set(EXTRAS)


@pytest.mark.parametrize(
    ("own", "extra", "family", "said"),
    [
        (Decks({Trait.BAGGAGE: cards("Bag", 11)}), SECOND_BAGGAGE, False, "“Baggage” .* 11 of the 12"),
        (Decks({CHARACTER: cards("Mood", 5)}), CHARACTER, False, "“Character” .* 5 of the 6"),
        (Decks(extra={"Power": cards("Power", 5)}), own_trait("Power"), False, "“Power” .* 5 of the 6 .* without"),
        (Decks(extra={"Vice": cards("Vice", 6, mature=True)}), own_trait("Vice"), True, "adults, the deck “Vice”"),
    ],
)
def test_a_deck_is_too_small_only_for_a_game_that_deals_it(own, extra, family, said):
    pack = combine(builtin_pack(), own, replace=True)
    check_playable(pack, 6, family)
    with pytest.raises(PackError, match=said):
        check_playable(pack, 6, family, [extra])


def test_a_game_has_only_so_many_extra_traits():
    pack = combine(builtin_pack(), Decks(extra={name: cards(name, 4) for name in "ABCD"}), replace=False)
    check_playable(pack, 4, False, pack.extra_traits[:MAX_EXTRA_TRAITS])
    with pytest.raises(PackError, match=f"at most {MAX_EXTRA_TRAITS} extra traits"):
        check_playable(pack, 4, False, pack.extra_traits)


def test_a_few_added_cards_come_up_in_most_games_of_an_evening():
    own = read_lines("Scrum master\nRelease manager\nOffice DJ", Trait.PROFESSION)
    pack, ids = combine(builtin_pack(), own, replace=False), {card.id for card in own.traits[Trait.PROFESSION]}

    def has_one(game):
        return any(player.card(Trait.PROFESSION).id in ids for player in game.players)

    assert sum(has_one(dealt(4, str(seed), pack, ())) for seed in range(100)) >= 70
    game, recent, evening = None, [], []
    for seed in range(30):
        game = deal(pack, Options(), 4, seed=str(seed), now=0, after=game, recent=recent)
        recent = cards_shown(game) + recent
        evening.append(has_one(game))
    assert sum(evening) >= 18
