"""Whole games under any mode and house rules, in which people also dawdle, drop out and press the wrong buttons."""

from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec import json
from msgspec.structs import replace

from shelter.rules.action_cards import ACTION_CARDS
from shelter.rules.bots import BOTS
from shelter.rules.clock import HeldBy
from shelter.rules.commands import (
    Announce,
    CastVote,
    Done,
    Extend,
    Hold,
    Moderate,
    Play,
    Quit,
    Refusal,
    Release,
    Reveal,
    SetAudienceVote,
    SetPresence,
    Skip,
    Timeout,
)
from shelter.rules.deal import deal
from shelter.rules.engine import step
from shelter.rules.facts import BallotClosed, FeatureGained, TraitChanged
from shelter.rules.model import Action, Game, Goal
from shelter.rules.moderation import open_acts
from shelter.rules.options import Mode, Options
from shelter.rules.pack import Tag, Trait
from shelter.rules.phases import Epilogue, LastWord, Vote
from shelter.rules.spare_cards import with_spares
from shelter.rules.view import awaited, view
from tests.rules.random_acts import random_act
from tests.rules.random_rules import PACK, random_rules
from tests.rules.table import card, change, give, threat

SIZES = (4, 5, 6, 7, 9, 12, 13, 20)
pytestmark = [pytest.mark.parametrize("players", SIZES), pytest.mark.parametrize("mode", Mode)]

MOST_COMMANDS = 5000
SWITCHES = ("open_votes", "justification", "events", "goals", "traitor", "family")
FORGED = card("forged", Tag.MEDICINE, Tag.PERFECT)


def for_some_games(count):
    switches = st.fixed_dictionaries(dict.fromkeys(SWITCHES, st.booleans()))
    quick = settings(max_examples=count, derandomize=True, database=None, deadline=None, phases=[Phase.generate])
    return lambda test: quick(given(seed=st.integers(0, 2**32), switches=switches)(test))


def history(players, mode, seed, switches):
    """Each command with its time, and the game that it is sent to. The last is the finished game."""
    dice, now = Random(f"{players}/{mode}/{seed}"), 0.0
    house_rules = random_rules(players, dice) if dice.random() < 0.75 else {}
    options = Options(mode=mode, **switches | {"traitor": switches["traitor"] and players > 4}, **house_rules)
    game = deal(PACK, options, players, seed=str(dice.random()), now=now)
    game = with_spares(game, PACK) if dice.random() < 0.4 else game
    for _ in range(MOST_COMMANDS):
        command = next_command(game, dice)
        now = max(now, game.clock.ends_at) if isinstance(command, Timeout) else now + dice.random()
        yield game, command, now
        if isinstance(game.phase, Epilogue):
            return
        game = attempt(game, command, now)[0]
    pytest.fail("the game did not end")


def next_command(game, dice):
    seat, roll = dice.randrange(len(game.players)), dice.random()
    if game.spares and roll < 0.08 and (act := random_act(open_acts(game), dice)):
        return Moderate(game.phase_id, act)
    if roll < 0.75 and awaited(game):
        return dice.choice(list(BOTS.values()))(view(game, dice.choice(awaited(game))), dice)
    if roll < 0.88:
        return dice.choice(moves_of(game, seat, dice))
    if roll > 0.996 and not isinstance(game.phase, LastWord):
        return Quit(seat)
    if roll < 0.9 and game.options.audience_vote:
        return SetAudienceVote(game.phase_id, dice.choice([None, seat]))
    by, phase_id = dice.choice(list(HeldBy)), game.phase_id
    presence = SetPresence(seat, dice.random() < 0.6)
    return dice.choice(
        [Timeout(phase_id), Skip(phase_id), Extend(phase_id, 30), Announce(5), Hold(by), Release(by), presence]
    )


def moves_of(game, seat, dice):
    """Legal or not."""
    phase_id, target = game.phase_id, dice.randrange(len(game.players))
    which = dice.randrange(2) if game.options.two_cards else 0
    return [
        Done(seat, phase_id),
        Reveal(seat, phase_id, dice.choice(list(game.players[seat].hand))),
        CastVote(seat, phase_id, target),
        Play(seat, phase_id, card=which),
        Play(seat, phase_id, target, card=which),
        Play(seat, phase_id, traits=tuple(dice.sample(list(game.players[seat].hand), 2)), card=which),
    ]


def attempt(game, command, now):
    """The game, the facts and the reason for a refusal."""
    try:
        return (*step(game, command, now), None)
    except Refusal as refusal:
        return game, (), refusal.reason


def forgeries(game, owner, dice):
    """Copies of the game with one secret changed, each with a test of whether a step may rightly show the change."""

    def never(*_):
        return False

    def is_opened(command, after, facts):
        # A new card suits its hand, as one does at the deal.
        is_dealt = isinstance(command, Moderate) and tells(TraitChanged)(command, after, facts)
        return is_dealt or any(FORGED in each.open.values() for each in after.players)

    def rolls_dice(command, after, _facts):
        return isinstance(command, Play) or after.phase_id != game.phase_id

    def tells(*kinds):
        return lambda _command, _after, facts: any(isinstance(fact, kinds) for fact in facts)

    player = game.players[owner]
    if player.closed:
        yield give(game, owner, **{dice.choice(player.closed_traits): FORGED}), is_opened
    if (second := player.second_action) and not second.played:
        forged = Action(dice.choice([each for each in ACTION_CARDS if each != second.effect]))
        yield change(game, owner, second_action=forged), never
    if player.action and not player.played:
        yield change(game, owner, action=dice.choice([each for each in ACTION_CARDS if each != player.action])), never
    yield change(game, owner, goal=Goal("keep_closed", trait=Trait.BAGGAGE)), never
    yield change(game, owner, traitor=not player.traitor), never
    if isinstance(game.phase, Vote) and owner in game.phase.votes and not game.votes_are_open:
        votes = game.phase.votes | {owner: dice.choice([each for each in game.phase.candidates if each != owner])}
        yield replace(game, phase=replace(game.phase, votes=votes)), tells(BallotClosed)
    yield replace(game, seed="forged"), rolls_dice
    features = (FORGED,) * len(game.reserve.features)
    reserve = replace(game.reserve, profession=FORGED, features=features, threats=(threat("forged"),))
    yield replace(game, reserve=reserve), tells(FeatureGained, TraitChanged)


@for_some_games(5)
def test_a_game_ends_with_the_seats_filled(players, mode, seed, switches):
    *_, (game, _, _) = history(players, mode, seed, switches)
    assert len(game.living) == game.bunker.seats
    vetoes = sum(action.effect == "veto" for player in game.players for action in player.actions)
    # A moderator can deal a veto, and bring a spent one back.
    assert game.spares or game.round.number <= game.last_round + vetoes
    assert all(len(player.open) == 7 + len(game.options.extra_traits) for player in game.players)
    assert len(view(game, None).ending.outcome.results) == players


@for_some_games(3)
def test_a_game_restored_after_every_command_equals_an_unbroken_one(players, mode, seed, switches):
    restored, decoder = None, json.Decoder(Game)
    for game, command, now in history(players, mode, seed, switches):
        restored = decoder.decode(json.encode(restored or game))
        assert restored == game
        restored, *answer = attempt(restored, command, now)
        assert answer == list(attempt(game, command, now)[1:])


@for_some_games(3)
def test_a_secret_changes_nothing_for_those_not_entitled_to_it(players, mode, seed, switches):
    dice = Random(seed)
    *moments, _ = history(players, mode, seed, switches)
    for game, real_command, now in dice.sample(moments, min(12, len(moments))):
        owner = dice.randrange(players)
        others = [seat for seat in range(players) if seat != owner]
        views = {viewer: view(game, viewer) for viewer in (None, *others)}
        commands = [Skip(game.phase_id), *moves_of(game, dice.choice(others), dice)]
        if act := random_act(open_acts(game), dice):
            commands.append(Moderate(game.phase_id, act))
        if getattr(real_command, "seat", None) != owner:
            commands.append(real_command)
        for forged, may_show in forgeries(game, owner, dice):
            assert {viewer: view(forged, viewer) for viewer in views} == views
            assert list(open_acts(forged)) == list(open_acts(game))
            for command in commands:
                after, facts, reason = attempt(game, command, now)
                forged_after, forged_facts, forged_reason = attempt(forged, command, now)
                assert forged_reason == reason
                if not (isinstance(after.phase, Epilogue) or may_show(command, forged_after, forged_facts)):
                    assert (forged_facts, view(forged_after, None)) == (facts, view(after, None))


@for_some_games(2)
def test_the_view_offers_exactly_the_moves_that_are_accepted(players, mode, seed, switches):
    dice = Random(seed)
    for game, _, _ in history(players, mode, seed, switches):
        own = view(game, dice.randrange(players)).own
        for move in moves_of(game, own.seat, dice):
            assert (attempt(game, move, game.clock.ends_at - 1)[2] is None) == is_offered(own, move)


def is_offered(own, move):
    match move:
        case Done():
            return own.can_finish
        case Reveal():
            return move.trait in own.can_reveal
        case CastVote():
            return move.target in own.can_vote
    legal = own.playable.get(move.card)
    return (
        legal is not None
        and move.target in (legal.targets or (None,))
        and len(move.traits) == legal.traits
        and set(move.traits) <= set(own.secrets.closed)
    )
