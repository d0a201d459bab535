"""Whatever people do, in whatever phase, the game ends and nobody sees another's secret."""

import asyncio
import logging
import tempfile
from contextlib import suppress
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from msgspec.structs import replace

from shelter.rules.commands import Refusal
from shelter.rules.model import Action, Goal
from shelter.rules.pack import Card
from shelter.state.errors import Denied
from shelter.state.host_commands import (
    AddBot,
    BackToLobby,
    FreeSeat,
    HandOver,
    HandSeat,
    Pause,
    Remove,
    ReplaceWithBot,
    SkipPhase,
)
from shelter.state.seat_commands import Join, Leave, SitDown, TakeOver
from shelter.state.view import table_view
from tests.rules.random_rules import random_rules
from tests.state.hall import Hall
from tests.state.manual_time import ManualTime

PHASES = ["intro", "speech", "discussion", "vote", "justification", "final-vote", "last-word"]
ANYONE = st.integers(0, 20)
SEATS = st.integers(0, 7)
DECOY = Card("decoy", {"en": "decoy"})


class Evening(RuleBasedStateMachine):
    table_options = ()

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.runner = asyncio.Runner()
        self.run = self.runner.run
        self.hall = Hall(Path(self.folder.name), ManualTime(), **dict(self.table_options))
        self.party = None
        self.faults = BufferingHandler(capacity=10**6)
        logging.getLogger("shelter").addHandler(self.faults)

    @initialize(
        players=st.integers(4, 6),
        bots=st.integers(0, 2),
        mode=st.sampled_from(["quick", "hardcore", "classic"]),
        seed=st.text("ab", max_size=4),
        phase=st.sampled_from(PHASES),
        house=st.integers(0, 1000),
    )
    def deal(self, players, bots, mode, seed, phase, house):
        # A rematch may have as few as five players.
        rules = random_rules(min(players, 5), Random(house)) if house else {}
        self.party = self.run(self.hall.game(players, bots, mode=mode, seed=seed, traitor=players > 4, **rules))
        self.everyone = list(self.party.players)
        self.play_on(phase, moves=500)

    def someone(self, number):
        return self.everyone[number % len(self.everyone)]

    def attempt(self, person, change):
        with suppress(Denied, Refusal):
            self.run(self.party.do(person, change))

    @rule(phase=st.sampled_from(PHASES), moves=st.just(25))
    def play_on(self, phase, moves):
        async def play():
            for _ in range(moves):
                if self.party.phase in (phase, "epilogue") or self.party.game.clock.holds:
                    return
                await self.party.move()

        self.run(play())

    @rule(seconds=st.sampled_from([1, 21, 61]))
    def wait(self, seconds):
        self.run(self.hall.wait(seconds))

    @rule(seat=st.none() | SEATS, by_host=st.booleans())
    def a_newcomer_joins(self, seat, by_host):
        self.everyone.append(person := self.run(self.party.join("Аня", f"phone {len(self.everyone)}")))
        if seat is not None:
            self.attempt(*((self.party.state.host, HandSeat(seat, person)) if by_host else (person, TakeOver(seat))))

    @rule(who=ANYONE)
    def someone_rejoins(self, who):
        self.attempt(person := self.someone(who), Join("Аня"))
        for seat in self.party.table.view(person).can_take_over[:1]:
            self.run(self.party.do(person, TakeOver(seat)))

    @rule(who=ANYONE, to_bot=st.booleans(), removed=st.booleans())
    def someone_goes(self, who, to_bot, removed):
        person = self.someone(who)
        self.attempt(*((self.party.state.host, Remove(person, to_bot)) if removed else (person, Leave(to_bot))))

    @rule(who=ANYONE)
    def a_connection_drops_or_returns(self, who):
        person = self.someone(who)
        self.run((self.party.depart if person in self.party.table.presence.online else self.party.arrive)(person))

    @rule(who=ANYONE, command=st.sampled_from([HandOver, ReplaceWithBot]))
    def the_host_picks_someone(self, who, command):
        self.attempt(self.party.state.host, command(self.someone(who)))

    @rule(command=st.sampled_from([Pause(True), Pause(False), SkipPhase()]))
    def the_host_steers(self, command):
        self.attempt(self.party.state.host, command)

    @rule(who=ANYONE)
    def someone_asks_to_be_forgotten(self, who):
        self.run(self.hall.retention.forget(person := self.someone(who)))
        self.run(self.hall.wait())
        assert person not in self.hall.dump()

    @rule(goes=ANYONE, sits=ANYONE, restart=st.booleans())
    def the_host_deals_again(self, goes, sits, restart):
        if self.party.state.host not in self.party.state.people:
            return
        self.run(self.party.host(BackToLobby()))
        self.attempt(self.party.state.host, FreeSeat(self.someone(goes)))
        self.attempt(self.someone(sits), SitDown())
        if restart:
            self.the_server_restarts()
        while len(self.party.state.members) < 5:
            self.run(self.party.host(AddBot(("Бот",))))
        self.run(self.party.start())

    @rule()
    def the_server_restarts(self):
        before, log, online = self.party.state, self.party.table.log, list(self.party.table.presence.online)
        self.run(self.hall.restart())
        self.run(self.party.reload())
        game = before.game and replace(self.party.game, clock=before.game.clock)
        assert replace(self.party.state, game=game) == before
        assert self.party.table.log == log
        self.party.table.listen(lambda _: None)
        self.run(self.party.arrive(*online))

    @invariant()
    def everyone_is_here_once_under_a_name_of_their_own(self):
        state = self.party.state
        assert len(state.people) == len(set(state.people)) == len({state.name_of(each) for each in state.people})
        assert state.removed.isdisjoint(state.people)
        assert state.host in state.people or self.party.table.presence.online.isdisjoint(state.people)
        assert all(state.has_played[person] == state.seat_of(person) for person in state.sitters)

    @invariant()
    def no_view_depends_on_the_secrets_of_another(self):
        state = self.party.state
        if state.running_game:
            for person in (None, *self.everyone):
                own = state.has_played.get(person) if person in state.sitters else None
                assert table_view(with_other_secrets(state, but=own), person, set()) == table_view(state, person, set())

    def teardown(self):
        try:
            if self.party:
                self.run(self.finish())
            assert [record.getMessage() for record in self.faults.buffer] == []
        finally:
            logging.getLogger("shelter").removeHandler(self.faults)
            self.run(self.hall.close())
            self.runner.close()
            self.folder.cleanup()

    async def finish(self):
        party = self.party
        await party.join("Последний")
        await party.arrive(*party.state.people)
        if party.state.running_game:
            await party.host(Pause(False))
        await party.play_to("epilogue")
        assert len(party.game.living) <= party.game.bunker.seats


def with_other_secrets(state, but):
    game = replace(state.game, seed="decoy")
    for seat, player in enumerate(game.players):
        if seat != but:
            decoy = replace(
                player,
                closed=dict.fromkeys(player.closed, DECOY),
                action=player.action if player.played else player.action and "veto",
                second_action=second if (second := player.second_action) is None or second.played else Action("veto"),
                goal=Goal("decoy"),
                traitor=not player.traitor,
                learned=(),
            )
            game = game.with_player(seat, decoy)
    return replace(state, game=game)


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=25,
    stateful_step_count=20,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
