"""House rules at a real table: its timer, its bots, and what its presenter, log and action bar make of them."""

import re
from random import Random

import pytest

from shelter.i18n.translator import LANGUAGES, translator
from shelter.narration.epilogue.contents import epilogue_contents
from shelter.narration.log import log_for_reader
from shelter.narration.presenter.captions import announcer
from shelter.pages.table.action_bar.move_on import progress
from shelter.pages.table.action_bar.next_step import next_step
from shelter.rules.commands import Reason
from shelter.rules.facts import BallotClosed, CardPlayed, TraitOpened
from shelter.rules.game_length import likely_seconds
from shelter.rules.pack import Trait
from shelter.rules.phases import Speech, Vote
from shelter.rules.view import awaited
from shelter.state.host_commands import AddTime, SkipPhase
from shelter.state.player_commands import CastVote, Done, Reveal
from shelter.state.presence import GRACE
from shelter.state.seat_commands import Leave
from shelter.state.talk import Remark
from tests.rules.random_rules import random_rules
from tests.state.hall import HOME, Hall, refused
from tests.state.manual_time import ManualTime

A_DAY = 86_400
en = translator("en")


@pytest.fixture
async def hall(tmp_path, caplog):
    hall = Hall(tmp_path, ManualTime(), announcer=announcer)
    yield hall
    await hall.close()
    assert caplog.get_records("call") == []


def captions_of(party):
    """A list that fills with what the presenter says from now on."""
    said = []

    def hear(news):
        said.extend(line.caption for line in (news.announcement.lines.get("en", ()) if news.announcement else ()))

    party.table.listen(hear)
    return said


def step_of(party, seat):
    return next_step(party.table.view(party.players[seat]), en)


def press(party, seat, choice):
    """The step that a button asks for."""
    return choice.action.question(party.table.view(party.players[seat]), en)


def button(step, testid):
    return next((each for each in step.buttons if each.testid == testid), None)


async def test_with_no_clocks_a_table_waits_a_day_and_through_a_restart(hall):
    party = await hall.game(at="speech", no_clocks=True)
    moment = party.state.moment
    await hall.wait(A_DAY)
    await hall.restart()
    await party.reload()
    await party.arrive(*party.players)
    await hall.wait(A_DAY)
    assert (party.state.moment, party.game.clock.holds) == (moment, frozenset())
    with refused(Reason.NOT_NOW):
        await party.host(AddTime())


async def test_with_no_clocks_a_speaker_who_drops_out_is_passed_over(hall):
    party = await hall.game(at="speech", no_clocks=True, order="fixed")
    await party.depart(party.players[0])
    await hall.wait(GRACE + 1)
    assert party.speaker == 1


async def test_with_no_clocks_the_host_alone_has_a_button_to_move_on_that_says_who_is_awaited(hall):
    party = await hall.game(at="discussion", no_clocks=True)
    assert button(step_of(party, 0), "move-on") is None
    for person in party.players[:2]:
        await party.do(person, Done())
    assert button(step_of(party, 1), "move-on") is None
    question = press(party, 0, button(step_of(party, 0), "move-on"))
    assert (question.prompt, question.hint) == ("End the discussion?", "The table is waiting for Вера, Глеб")
    assert button(question, "confirm").action.change == SkipPhase()


async def test_with_clocks_there_is_no_such_button(hall):
    party = await hall.game()
    await party.host(Done())
    assert button(step_of(party, 0), "move-on") is None


async def test_the_last_one_out_is_asked_to_vote_until_they_leave(hall):
    party = await hall.game(6, at="last-word", last_out_votes=True, no_clocks=True, mode="quick")
    out, said = party.speaker, captions_of(party)
    await party.play_to("vote")
    assert [each.testid for each in step_of(party, out).options] == ["vote"] * len(party.game.phase.candidates)
    assert party.state.members[out].name in said[-1] and "outside" in said[-1]
    first, second, *_ = party.game.phase.candidates
    for seat in party.game.living:
        await party.do(party.players[seat], CastVote(second if seat == first else first))
    assert step_of(party, first).shows_progress
    assert progress(party.table.view(None).game, translator("en")) == "5 of 6 have voted"
    await party.do(party.players[out], Leave())
    assert party.phase != "vote"


async def test_two_cards_are_offered_by_name_only_after_the_first_tap(hall):
    party = await hall.game(at="discussion", two_cards=True, cards_off=["spy"])
    step = press(party, 0, button(step_of(party, 0), "play-card"))
    held = [en(f"card-{action.effect}") for action in party.game.players[0].actions]
    assert [each.label for each in step.options] == held
    step = press(party, 0, step.options[1])
    while step.options:
        step = press(party, 0, step.options[0])
    await party.do(party.players[0], button(step, "confirm").action.change)
    assert [each.card for each in party.logged(CardPlayed) if each.seat == 0] == [
        party.game.players[0].actions[1].effect
    ]


async def test_the_audiences_vote_is_in_the_log_the_presenters_lines_and_the_chart(hall):
    party = await hall.game(at="vote", audience_vote=True, mode="hardcore")
    said = captions_of(party)
    party.table.audience.vote("a browser", HOME, party.state.moment, 2)
    await party.host(SkipPhase())
    assert any("audience" in line and "Вера" in line for line in said)
    lines = log_for_reader(party.logged(BallotClosed), party.table.view(None), en)
    assert [(line.label, line.text) for line in lines] == [(None, "The vote"), ("Вера: 1 vote", "From the audience")]
    await party.play_to("epilogue")
    contents = epilogue_contents(party.table.view(None), party.table.log, en)
    assert (contents.chart[4], contents.chart_in_words[-1]) == ([0, 0, 1, 0], "The audience voted against Вера (1)")


async def test_a_bot_introduces_itself_when_it_chooses_to_open_its_profession(hall):
    party = await hall.game(1, bots=7, at="vote", any_first_trait=True)
    opened = {each.seat for each in party.logged(TraitOpened) if each.trait is Trait.PROFESSION and each.seat}
    greeted = {each.bot for each in party.logged(Remark) if each.points[0].topic == "bot-hello"}
    assert greeted == opened != set()


@pytest.mark.parametrize(("people", "bots", "chance"), [(2, 3, 1), (3, 3, 0.5), (2, 18, 0.7)])
async def test_a_whole_game_under_many_rules_can_be_shown_and_never_speaks_of_seconds(hall, people, bots, chance):
    rules = random_rules(people + bots, Random(bots), chance) | {"no_clocks": True, "seats": (people + bots) * 2 // 3}
    party = await hall.lobby(people, bots, **rules)
    said = captions_of(party)
    await party.start()
    while party.phase != "epilogue":
        for seat in range(people):
            said.append(f"{(step := step_of(party, seat)).prompt} {step.hint}")
        await party.move()
    view = party.table.view(party.players[0])
    for t in map(translator, LANGUAGES):
        assert len(epilogue_contents(view, party.table.log, t).players) == people + bots
    said += [line.text for line in log_for_reader(party.table.log, view, en) if line.icon in ("event", "action")]
    assert [line for line in said if re.search(r"\b(30|thirty) seconds|time is up|the clock", line)] == []
    assert "Tonight's house rules: no clocks" in " ".join(said)


@pytest.mark.parametrize(
    ("people", "bots", "mode", "pace"), [(6, 0, "classic", 0.5), (8, 0, "quick", 0.99), (1, 5, "classic", 0.5)]
)
async def test_the_estimate_of_length_is_near_what_the_table_takes(hall, people, bots, mode, pace):
    party = await hall.game(people, bots, mode=mode)
    estimate = likely_seconds(party.game.options, people + bots, bots, pace)
    assert await seconds_to_finish(party, pace) == pytest.approx(estimate, rel=0.2)


async def seconds_to_finish(party, pace):
    """People use this share of each clock, and vote at random."""
    time, dice = party.hall.time, Random(party.game.seed)
    began = time.now()
    while game := party.state.running_game:
        people = [seat for seat in awaited(game) if seat < len(party.players)]
        if not people:
            await party.hall.wait(0.25)
            continue
        if (
            isinstance(game.phase, Speech)
            and game.phase.owes_trait
            and (closed := game.players[people[0]].closed_traits)
        ):
            await party.do(party.players[people[0]], Reveal(closed[0]))
        clock = party.game.clock
        await party.hall.wait(max(0, clock.ends_at - (1 - pace) * clock.length - time.now()))
        for seat in people if party.game.phase_id == game.phase_id else ():
            targets = [each for each in game.phase.candidates if each != seat] if isinstance(game.phase, Vote) else ()
            await party.do(party.players[seat], CastVote(dice.choice(targets)) if targets else Done())
    return time.now() - began
