import json
import subprocess
import sys
from collections import Counter

import pytest

from shelter.cli import main
from shelter.rules.action_cards import ACTION_CARDS
from shelter.rules.house_rules import HOUSE_RULES, Kind


@pytest.fixture
def simulate(capsys):
    def run(flags, *more):
        status = main(["simulate", *flags.split(), *map(str, more)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def games(simulate):
    def run(flags, *more):
        status, out, err = simulate(f"--json {flags}", *more)
        assert (status, err) == (0, "")
        return [json.loads(line) for line in out.splitlines()]

    return run


def hobbies(folder, count):
    path = folder / "hobbies.toml"
    cards = ", ".join(f'{{ id = "h{number}", en = "Collects stamp {number}" }}' for number in range(count))
    path.write_text(f"format = 1\nhobby = [{cards}]\n", encoding="utf-8")
    return path


@pytest.mark.parametrize("mode", ["classic", "quick", "hardcore"])
def test_a_line_of_json_accounts_for_a_whole_game(games, mode):
    played = games(f"--players 7 --mode {mode} --games 30 --seed 1")
    assert len(played) == 30
    for game in played:
        assert list(game) == ["players", "mode", "survivors", "colony", "cards_played", "rounds"]
        assert (game["players"], game["mode"], game["rounds"][0]["event"]) == (7, mode, None)
        living = set(range(7))
        for each in game["rounds"]:
            assert list(each) == ["event", "alive", "seats", "quota", "starter", "eliminations"]
            assert each["alive"] == len(living)
            assert each["starter"] in living
            assert len(each["eliminations"]) <= each["quota"]
            for elimination in each["eliminations"]:
                assert list(elimination) == ["totals", "suspects", "final", "result", "out"]
                assert {int(seat) for seat in elimination["totals"]} <= living
                assert (elimination["final"] is None) == (elimination["suspects"] == [])
                assert (elimination["out"] is None) == (elimination["result"] in ("tie", "veto"))
                living.discard(elimination["out"])
        assert game["survivors"] == sorted(living)
        assert len(living) == game["rounds"][-1]["seats"]


def test_random_bots_reach_every_card_result_and_verdict(games):
    played = games("--players 6 --games 200 --seed 1")
    results = {each["result"] for game in played for round_ in game["rounds"] for each in round_["eliminations"]}
    assert {card for game in played for card in game["cards_played"]} == set(ACTION_CARDS)
    assert results == {"out", "lot", "tie", "veto"}
    assert {game["colony"] for game in played} == {"thrives", "barely", "dies"}


def test_twenty_play_for_as_many_seats_as_are_asked_for(games):
    for game in games("--players 20 --seats 4 --mode quick --games 2 --seed 1"):
        assert (game["rounds"][0]["seats"], game["rounds"][0]["quota"]) == (4, 0)
        assert len(game["survivors"]) == game["rounds"][-1]["seats"]


def test_a_harsh_world_changes_the_verdict_and_nothing_else(games):
    usual, harsh = (games(f"--players 6 --games 30 --seed 1 --bots sensible {flag}") for flag in ("", "--harsh"))
    assert [game | {"colony": None} for game in usual] == [game | {"colony": None} for game in harsh]
    assert sum(game["colony"] == "thrives" for game in harsh) < sum(game["colony"] == "thrives" for game in usual)


def test_the_flags_of_the_house_rules_reach_the_games(games):
    flags = "--no-clocks --order fixed --two-cards --cards-off gag,spy veto --last-out-votes --audience-vote"
    played = games(f"--players 6 --games 20 --seed 1 --any-first-trait {flags}")
    cards = {card for game in played for card in game["cards_played"]}
    assert cards == set(ACTION_CARDS) - {"gag", "spy", "veto", "extra_time"}
    assert max(len(game["cards_played"]) for game in played) > 6
    assert {game["rounds"][0]["starter"] for game in played} == {0}


@pytest.mark.parametrize("bots", ["random", "sensible"])
def test_every_house_rule_at_once_gives_a_story_that_names_all_twenty(games, bots):
    values = {Kind.SWITCH: "", Kind.SECONDS: "15", Kind.NUMBER: "15"}
    ids = {"catastrophe": "nuclear-winter", "order": "shuffled", "cards_off": "gag", "extra_traits": "second-baggage"}
    flags = [f"--{name.replace('_', '-')} {ids.get(name) or values[rule.kind]}" for name, rule in HOUSE_RULES.items()]
    for game in games(f"--players 20 --games 2 --seed 1 --bots {bots} --story ru {' '.join(flags)}"):
        assert {seat for line in game["story"] for seat in line["players"]} == set(range(20))
        assert {len(hand) for hand in game["hands"]} == {8}


@pytest.mark.parametrize("seats", [2, 19])
@pytest.mark.parametrize("card", ["cure", "retraining", "stash"])
def test_the_story_repeats_no_line_with_extreme_seats_and_one_kind_of_card(games, seats, card):
    others = ",".join(each for each in ACTION_CARDS if each != card)
    [game] = games(f"--players 20 --seats {seats} --mode quick --games 1 --seed 1 --story en --cards-off {others}")
    told = [line["text"] for line in game["story"]]
    assert len(told) == len(set(told))
    assert {seat for line in game["story"] for seat in line["players"]} == set(range(20))


def test_the_seed_decides_the_games(games):
    assert games("--games 3 --seed 1") == games("--games 3 --seed 1") != games("--games 3 --seed 2")


def test_sensible_bots_thrive_more_often(games):
    random, sensible = (
        Counter(game["colony"] for game in games(f"--players 6 --mode quick --games 80 --seed 1 --bots {bots}"))
        for bots in ("random", "sensible")
    )
    assert sensible["thrives"] - random["thrives"] >= 0.15 * 80


def test_the_summary_agrees_with_the_games(simulate, games):
    flags = "--players 5 --games 20 --seed 1 --traitor --family"
    dead = sum(game["colony"] == "dies" for game in games(flags))
    lines = [" ".join(line.split()) for line in simulate(flags)[1].splitlines()]
    assert f"the colony dies {dead / 20:.1%}" in lines
    assert f"the traitor wins {dead / 20:.1%}" in lines


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--players 3", "--players must be from 4 to 20"),
        ("--players 21", "--players must be from 4 to 20"),
        ("--players 4 --traitor", "--traitor needs 5 players"),
        ("--players 6 --seats 6", "--seats must be fewer than --players"),
        ("--seats 0", "--seats must be from 2 to 19"),
        ("--last-word 601", "--last-word must be from 10 to 600"),
        ("--order backwards", "--order must be among: rotating, fixed"),
        ("--cards-off gag,joker", "--cards-off must be among: swap_health"),
        ("--catastrophe monday", "nuclear-winter"),
        ("--extra-traits luck", "second-baggage"),
        ("--games 0", "--games must be from 1"),
        ("--seed \udcff", "--seed must be"),
        ("--pack no-such-pack.toml", "no-such-pack.toml"),
    ],
)
def test_a_bad_value_gets_a_plain_message(simulate, flags, message):
    status, out, err = simulate(flags)
    assert (status, out) == (2, "")
    assert message in err


def test_a_pack_replaces_the_decks_it_has(simulate, games, tmp_path):
    assert len(games("--players 6 --games 2 --pack", hobbies(tmp_path, 6))) == 2
    status, out, err = simulate("--players 7 --pack", hobbies(tmp_path, 6))
    assert (status, out) == (2, "")
    assert "hobb" in err.lower()


def test_a_broken_pack_is_named(simulate, tmp_path):
    path = tmp_path / "broken.toml"
    path.write_text("hobby = [", encoding="utf-8")
    status, _, err = simulate("--pack", path)
    assert status == 2
    assert "broken.toml" in err


def test_a_closed_pipe_ends_it_quietly():
    command = [sys.executable, "-m", "shelter", "simulate", "--json", "--games", "100000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["players"] == 8
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("language", ["ru", "en"])
def test_with_a_story_the_games_are_rematches_that_name_everyone_and_cite_real_cards(games, language):
    played = games(f"--players 8 --games 5 --seed 1 --story {language}")
    for game in played:
        assert list(game)[-2:] == ["hands", "story"] and len(game["hands"]) == 8
        assert {seat for line in game["story"] for seat in line["players"]} == set(range(8))
        for line in game["story"]:
            held = [[deck, card] for seat in line["players"] for deck, card in game["hands"][seat].items()]
            assert list(line) == ["text", "players", "cards"]
            assert all(card in held or card[0] in ("feature", "catastrophe") for card in line["cards"])
    phobias = [hand["phobia"] for game in played for hand in game["hands"]]
    assert len(set(phobias)) == len(phobias)


def test_a_story_without_json_is_printed_for_reading(simulate, games):
    flags = "--players 4 --games 2 --seed 1 --story en"
    out = simulate(flags)[1]
    assert all(line["text"] in out for game in games(flags) for line in game["story"])
