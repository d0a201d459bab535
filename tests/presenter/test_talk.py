"""The presenter's remarks and the bots' speeches, over whole evenings at a real table."""

import asyncio
import re
from collections import Counter
from dataclasses import replace as replace_news

import pytest
from fluent.syntax import ast, parse
from msgspec.structs import replace

from shelter.i18n.translator import LANGUAGES, LOCALES, translator
from shelter.narration.log import log_lines
from shelter.narration.presenter.captions import LONGEST_WAIT, announcer
from shelter.narration.presenter.remarks import REMARKS
from shelter.narration.wordings import count_of, worded
from shelter.packs import builtin_pack
from shelter.rules import facts
from shelter.rules.moderator_acts import GiveFloor
from shelter.rules.pack import SKILLS, Card, Tag
from shelter.state.moderator import Appoint, Intervene
from shelter.state.news import LONGEST_HOLD, Past, with_remarks
from shelter.state.talk import NIGHT, Evening, Point, Remark
from shelter.state.view import table_view
from tests.presenter.evenings import SoloEvening, said_by_bots
from tests.presenter.show import season, with_other_secrets

FILES = ("remarks.ftl", "bots.ftl", "bots-catastrophes.ftl", "extra-traits.ftl")
both_languages = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """Four games, with a restart after the second."""

    async def play():
        evening = await SoloEvening(tmp_path_factory.mktemp("evening")).sit_down()
        for number in range(4):
            await evening.play(f"evening {number}")
            if number == 1:
                await evening.restart()
        await evening.hall.close()
        return evening

    return asyncio.run(play())


@pytest.fixture
async def solo(tmp_path):
    evening = SoloEvening(tmp_path)
    yield evening
    await evening.hall.close()


def topics(language):
    files = (parse((LOCALES / language / name).read_text(encoding="utf-8")) for name in FILES)
    names = [entry.id.name for file in files for entry in file.body if isinstance(entry, ast.Message)]
    return [name for name in names if name.startswith(("remark-", "sum-up", "bot-")) and name != "bot-says"]


def ways(topic, language):
    point = Point(topic, (0, 1), (Card("a", {"en": "Card"}),) * 2, (Tag.FOOD,), (4, 2))
    takes = (Remark((replace(point, take=take),)) for take in range(count_of(topic) + 1))
    return {worded(remark, ["Ann", "Ben"], translator(language)) for remark in takes}


def narrated(game, disguise=lambda state: state):
    """A game of the season with bots in all seats but the first, and each of its announcements."""
    log, before = [], None
    for state, news in game:
        members = (state.members[0], *(replace(each, person=None) for each in state.members[1:]))
        table = table_view(disguise(replace(state, members=members)), None, set())
        if state.running_game and before:
            announcement = announcer(table, replace_news(news, past=Past(before, log, Evening())))
            log = [*log, *with_remarks(news.entries, announcement.remarks)]
            yield state, announcement
        before = table


def test_nothing_that_the_presenter_or_a_bot_says_depends_on_a_secret():
    said = set()
    for game in season()[:9]:
        for (state, true), (_, disguised) in zip(narrated(game), narrated(game, with_other_secrets), strict=True):
            assert disguised == true
            quoted = [card for remark in true.remarks for point in remark.points for card in point.cards]
            assert not [card for player in state.game.players for card in player.closed.values() if card in quoted]
            said |= {point.topic for remark in true.remarks for point in remark.points}
    assert len(said) > 70


def test_the_presenter_does_not_repeat_itself_across_rematches_and_a_restart(evening):
    points = [point for remark in evening.remarks if remark.bot is None for point in remark.points]
    assert len(points) > 20
    assert max(Counter((point.topic, point.take) for point in points).values()) == 1


def test_bots_hardly_repeat_themselves(evening):
    heard = [(point.topic, point.take) for remark in said_by_bots(evening.remarks) for point in remark.points]
    assert len(heard) > 130
    assert len(set(heard)) > 0.97 * len(heard)


def test_a_bot_speaks_in_every_turn_of_its_own(evening):
    turns, spoken = set(), set()
    for table, _, announcement in evening.heard:
        if table.game and table.game.speaker not in (None, 0):
            turns.add(turn := (table.moment, table.phase))
            if any(each.bot == table.game.speaker and each.after_call and each.aloud for each in announcement.remarks):
                spoken.add(turn)
    assert spoken == turns
    assert {phase for _, phase in turns} == {"speech", "justification", "last-word"}


def test_every_bot_gives_its_reason_as_a_first_ballot_closes_and_never_before(evening):
    for table, news, announcement in evening.heard:
        ballot = next((entry for entry in news.entries if isinstance(entry, facts.BallotClosed)), None)
        firsts = {remark.bot: remark.points[0] for remark in reversed(announcement.remarks)}
        named = {bot: point.seats[0] for bot, point in firsts.items() if point.topic.startswith("bot-vote-")}
        assert named.items() <= (ballot.votes if ballot else {}).items()
        if ballot and not ballot.final:
            assert named.keys() == {seat for seat in ballot.votes if seat and table.game.seats[seat].alive}


def test_it_sums_up_before_each_vote(evening):
    due = [
        (table.game, announcement.remarks)
        for table, news, announcement in evening.heard
        if news.new_phase and table.phase == "discussion" and table.game.round.due and table.game.seats[0].alive
    ]
    assert len(due) >= 4
    for game, remarks in due:
        [standing] = [point for remark in remarks for point in remark.points if point.topic == "sum-up"]
        assert standing.numbers == (sum(seat.alive for seat in game.seats), game.bunker.seats)


def test_the_talk_fits_in_the_time_for_which_a_clock_stands(evening):
    for table, _, announcement in evening.heard:
        if table.game and table.game.speaker is not None:
            assert announcement.seconds <= (LONGEST_HOLD if table.game.speaker else LONGEST_WAIT)


async def test_a_bot_keeps_the_floor_until_its_speech_is_over_and_the_log_has_it_in_each_language(solo):
    await solo.sit_down()
    await solo.play("seed", until=lambda party: party.speaker not in (None, 0))
    party, (table, _, announcement) = solo.party, solo.heard[-1]
    bot, [speech] = party.speaker, announcement.remarks
    await solo.hall.wait(announcement.seconds - 1)
    assert party.speaker == bot

    await solo.restart()
    assert speech in party.table.log
    for language in LANGUAGES:
        t = translator(language)
        [item] = log_lines([speech], table.names, t)
        assert item.label == table.names[bot]
        assert t.of(table.game.seats[bot].open["profession"].text) in item.text
        aloud = [line for line in announcement.lines[language] if line.pitch != 1]
        assert " ".join(line.caption.removeprefix(f"{item.label}: ") for line in aloud) == item.text


async def test_a_brief_presenter_makes_no_remarks_and_bots_still_speak(solo):
    await solo.sit_down(talkative=False, mode="quick")
    await solo.play("seed")
    assert solo.remarks == said_by_bots(solo.remarks) != []


def test_a_new_evening_begins_after_a_night_of_silence():
    evening = Evening().at(100).after([Remark((Point("sum-up"),))], 200)
    assert evening.at(200 + NIGHT - 1).said == {"sum-up": 1}
    assert evening.at(200 + NIGHT).said == {}


@both_languages
def test_each_topic_has_as_many_wordings_in_each_language_and_none_is_used_twice(language):
    assert {topic: len(ways(topic, language)) for topic in topics("en")} == {x: count_of(x) for x in topics(language)}
    every = [way for topic in topics(language) for way in ways(topic, language)]
    assert len(every) == len(set(every))
    assert [way for way in every if len(way) > 130 or not re.match(r"[«“\d]|[A-ZА-Я]", way)] == []


def test_every_remark_skill_and_catastrophe_has_its_lines():
    wanted = {*REMARKS, *(f"bot-skill-{skill}" for skill in SKILLS)}
    for catastrophe in builtin_pack().catastrophes:
        wanted |= {f"bot-in-{catastrophe.id}", *(f"bot-{catastrophe.id}-{skill}" for skill in catastrophe.needs)}
    assert wanted <= set(topics("en"))
    assert {topic for topic in topics("en") if topic.startswith("remark-")} == REMARKS.keys()


def test_no_russian_line_gives_a_bot_or_a_player_a_sex():
    past_tense = r"\w+[аеиыяёу]ла?(?:ся|сь)?\b"
    sexed = rf"\b(?:я|Ann|Ben),? (?:не |уже |бы )*{past_tense}|\b(?:сама?|готова?|рада?|уверена?|согласен|согласна)\b"
    assert [way for topic in topics("ru") for way in ways(topic, "ru") if re.search(sexed, way, re.IGNORECASE)] == []


async def test_a_bot_that_the_moderator_gives_the_floor_speaks_whether_it_is_in_or_out(solo):
    party = (await solo.sit_down(bots=6, mode="quick")).party
    await party.host(Appoint(party.state.host))
    await party.start()
    await party.play_to("last-word")
    out = party.speaker
    for seat, topic in ((party.game.living[0], "bot-defends"), (out, "bot-farewell")):
        await party.host(Intervene(GiveFloor(seat)))
        said = said_by_bots(party.table.log)[-1]
        assert (said.bot, [point.topic for point in said.points]) == (seat, [topic])
    await party.play_to("last-word")
    assert (party.speaker, said_by_bots(party.table.log)[-1]) == (out, said)
