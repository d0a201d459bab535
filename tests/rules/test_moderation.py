"""Each of a moderator's acts, and what it leaves as it was."""

import pytest
from msgspec.structs import replace

from shelter.packs import builtin_pack
from shelter.rules.action_cards import ACTION_CARDS
from shelter.rules.commands import Moderate, Quit, Reason, SetPresence
from shelter.rules.deal import deal, fits
from shelter.rules.effects import Immunity
from shelter.rules.facts import Eliminated, Moderated, TraitChanged
from shelter.rules.model import Goal
from shelter.rules.moderation import open_acts, without_undone
from shelter.rules.moderator_acts import DealAction, DealTrait, GiveFloor, OpenVote, Reinstate, SetSeats
from shelter.rules.options import Mode, Options
from shelter.rules.pack import Trait
from shelter.rules.phases import Discussion, Epilogue, LastWord, Speech, Vote
from shelter.rules.spare_cards import SPARES_OF_A_TRAIT, with_spares
from shelter.rules.view import awaited, view
from tests.rules.table import (
    ANYA,
    BORYA,
    GLEB,
    PACK,
    VERA,
    at_discussion,
    at_first_vote,
    at_intro,
    at_speeches,
    change,
    do,
    done,
    finish,
    play,
    refused,
    skip,
    skip_to,
    time_out,
    told,
    vote_out,
    with_closed,
)


def moderated(game):
    return with_spares(game, PACK)


def act(game, what, now=None):
    return do(game, Moderate(game.phase_id, what), now)


def before_the_doors(**options):
    return vote_out(moderated(at_first_vote(4, **options)), GLEB, VERA)


def test_a_game_without_a_moderator_takes_no_act():
    with refused(Reason.NOT_NOW):
        act(at_discussion(), OpenVote())


def test_after_an_extra_speech_the_interrupted_one_goes_on_with_its_time_and_its_trait():
    before = moderated(at_speeches(number=2))
    game = act(act(before, GiveFloor(GLEB), now=before.clock.ends_at - 20), GiveFloor(VERA))
    assert (game.phase, view(game, None).next_speaker) == (Speech(VERA, owes_trait=False), before.phase.speaker)
    with refused(Reason.NOT_NOW):
        play(game, VERA, "veto")
    game = done(game, VERA)
    assert (game.phase, game.players, game.clock.length) == (before.phase, before.players, 20)


def test_one_who_is_out_can_be_given_the_floor_but_nobody_during_a_ballot():
    game = skip_to(vote_out(moderated(at_first_vote()), GLEB), Discussion)
    assert done(act(game, GiveFloor(GLEB)), GLEB).phase == game.phase
    with refused(Reason.NOT_NOW):
        act(skip(game), GiveFloor(ANYA))


def test_an_interrupted_speaker_who_quits_is_not_waited_for():
    game = do(act(moderated(at_speeches()), GiveFloor(GLEB)), Quit(ANYA))
    assert (game.phase.speaker, game.interrupted) == (BORYA, None)


def test_a_vote_opened_in_a_round_without_one_comes_off_the_later_rounds():
    game = act(moderated(at_speeches()), OpenVote())
    assert (type(game.phase), game.round.quota) == (Vote, 1)
    game = skip(vote_out(game, GLEB))
    assert game.round.number == 2
    assert len(finish(game).living) == 4


@pytest.mark.parametrize(("trait", "is_open"), [(Trait.PROFESSION, True), (Trait.HEALTH, False)])
def test_a_new_trait_is_open_or_closed_as_the_old_one_was(trait, is_open):
    before = moderated(at_speeches())
    game = act(before, DealTrait(VERA, trait))
    card = game.players[VERA].card(trait)
    assert card != before.players[VERA].card(trait)
    shown = [TraitChanged(VERA, trait, card)] if is_open else []
    assert list(game.news[len(before.news) :]) == [Moderated(DealTrait(VERA, trait)), *shown]


def test_no_card_is_dealt_twice_and_a_new_one_suits_the_hand():
    pack, options = builtin_pack(), Options(family=True, extra_traits=("second-baggage",), cards_off=("gag",))
    game = with_spares(deal(pack, options, 12, seed="spares", now=0), pack)
    traits = [card for player in game.players for card in player.hand.values()] + [game.reserve.profession]
    actions = [player.action for player in game.players]
    while deals := [each for each in open_acts(game) if isinstance(each, DealTrait | DealAction)]:
        what = deals[len(traits) * 7 % len(deals)]
        player = (game := act(game, what)).players[what.seat]
        if isinstance(what, DealAction):
            actions.append(player.action)
        else:
            traits.append(card := player.card(what.trait))
            assert not card.mature
            assert what.trait is Trait.BIOLOGY or fits(card, {Trait.BIOLOGY: player.card(Trait.BIOLOGY)})
    assert len({card.text["en"] for card in traits}) == len(traits) == 8 * (12 + SPARES_OF_A_TRAIT) + 1
    assert sorted(actions) == sorted(ACTION_CARDS.keys() - {"gag"})


def test_a_new_action_card_takes_the_place_of_a_played_one():
    before = moderated(at_discussion(4, two_cards=True))
    spent = before.with_player(ANYA, before.players[ANYA].having_played(1))
    first, second = act(spent, DealAction(ANYA)).players[ANYA].actions
    assert (first, second) == (before.players[ANYA].actions[0], before.spares.actions[0])
    with refused(Reason.NOT_NOW):
        act(moderated(at_intro(mode=Mode.HARDCORE)), DealAction(ANYA))


@pytest.mark.parametrize("seats", range(2, 8))
@pytest.mark.parametrize("number", [1, 5])
def test_the_game_ends_with_as_many_inside_as_the_moderator_says(seats, number):
    game = moderated(at_speeches(number=number))
    if seats != game.bunker.seats:
        game = act(game, SetSeats(seats))
    game = finish(game)
    assert len(game.living) == seats
    assert game.round.number <= 5


def test_seats_for_all_who_are_left_close_the_doors_and_no_more_are_offered():
    game = skip(vote_out(moderated(at_first_vote()), GLEB))
    assert [each.seats for each in open_acts(game) if isinstance(each, SetSeats)] == [2, 3, 5, 6, 7]
    assert isinstance(act(game, SetSeats(7)).phase, Epilogue)


def test_an_undone_elimination_leaves_the_game_as_it_was_before_the_vote():
    before = play(moderated(at_discussion(last_out_votes=True)), ANYA, "immunity")
    game = act(vote_out(before, GLEB), Reinstate(GLEB))
    assert (game.phase, game.players, game.round, game.last_out) == (Discussion(), before.players, before.round, None)
    assert Immunity(ANYA) in game.effects
    with refused(Reason.NOT_NOW):
        act(game, Reinstate(GLEB))


def test_undone_in_a_later_round_it_adds_a_vote_to_that_round():
    before = skip(vote_out(moderated(at_first_vote()), GLEB))
    game = act(before, Reinstate(GLEB))
    assert game.phase == before.phase
    assert (game.round.due, game.round.quota) == (before.round.due + 1, before.round.quota + 1)


def test_only_the_latest_elimination_can_be_undone_and_never_a_quit():
    game = do(vote_out(moderated(at_first_vote()), GLEB, VERA), Quit(BORYA))
    assert [each for each in open_acts(game) if isinstance(each, Reinstate)] == [Reinstate(VERA)]


def test_a_secret_that_only_the_mistake_opened_still_meets_its_goal():
    game = change(moderated(at_first_vote(4)), ANYA, goal=Goal("keep_closed", trait=Trait.FACT))
    game = act(vote_out(with_closed(game, ANYA, Trait.FACT), ANYA), Reinstate(ANYA))
    game = skip(vote_out(act(game, SetSeats(3)), GLEB) if game.round.due else game)
    assert game.phase.outcome.goals_met[ANYA]


def test_the_story_does_not_hear_of_an_undone_elimination():
    game = vote_out(act(vote_out(moderated(at_first_vote()), GLEB), Reinstate(GLEB)), VERA, GLEB)
    assert told(replace(game, news=without_undone(game.news)), Eliminated) == [Eliminated(VERA), Eliminated(GLEB)]


def test_the_last_word_before_the_doors_waits_for_the_moderator_or_its_clock():
    for game in (done(before_the_doors(), VERA), do(before_the_doors(), SetPresence(VERA, present=False))):
        assert isinstance(game.phase, LastWord)
        assert view(game, None).awaits_moderator
        assert isinstance(skip(game).phase, Epilogue)
        assert isinstance(time_out(game).phase, Epilogue)
        assert act(game, Reinstate(VERA)).living == (ANYA, BORYA, VERA)
    assert awaited(done(before_the_doors(), VERA)) == []


def test_fewer_seats_let_a_game_go_on_that_was_waiting_for_its_doors():
    game = done(vote_out(moderated(at_first_vote(6)), 5, 4, 3), 3)
    assert isinstance(act(game, SetSeats(2)).phase, Vote)
