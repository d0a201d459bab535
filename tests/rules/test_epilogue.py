import pytest
from msgspec.structs import replace

from shelter.rules.outcome import Line, Source, Topic
from shelter.rules.pack import Sex, Tag, Trait, Verdict
from tests.rules.table import ANYA, BORYA, GLEB, VERA, at_intro, card, change, finish, give, threat, with_bunker

WOMAN = card("woman", sex=Sex.FEMALE, age=45)
BIRTH = (threat("birth", Tag.MEDICINE, birth=True), threat("marauders", Tag.DEFENCE))


@pytest.fixture
def game():
    """Anya and Borya will get in, for a year. The flood needs building, science and survival; marauders will come."""
    return with_bunker(at_intro(4), months=12, features=())


def score(game):
    return finish(game).phase.outcome.score


def lines(game, topic):
    return [line for line in score(game).lines if line.topic is topic]


def points(game, topic):
    return [line.points for line in lines(game, topic)]


def test_a_colony_with_nothing_scores_every_lack(game):
    assert score(game).lines == (
        Line(Topic.NEED, -4, skill=Tag.BUILDING),
        Line(Topic.NEED, -4, skill=Tag.SCIENCE),
        Line(Topic.NEED, -4, skill=Tag.SURVIVAL),
        Line(Topic.DOCTOR, -4, skill=Tag.MEDICINE),
        Line(Topic.FOOD, -4, skill=Tag.FOOD),
        Line(Topic.CHILDREN, -6),
        Line(Topic.ILLNESS, 0),
        Line(Topic.THREAT, -8),
    )
    assert (score(game).total, score(game).verdict) == (-34, Verdict.DIES)


@pytest.mark.parametrize(("topic", "skill"), [("need", "science"), ("doctor", "medicine"), ("food", "food")])
@pytest.mark.parametrize(("trait", "worth"), [("profession", 10), ("hobby", 5), ("baggage", 5), ("fact", 5)])
def test_a_skill_is_scored_with_the_person_and_the_card_behind_it(game, topic, skill, trait, worth):
    useful = card("useful", Tag(skill))
    expected = Line(Topic(topic), worth, (Source(BORYA, Trait(trait), useful),), Tag(skill))
    assert expected in score(give(game, BORYA, **{trait: useful})).lines


def test_a_skill_counts_once_and_the_professional_gets_the_credit(game):
    game = give(give(game, ANYA, hobby=card("first-aid", Tag.MEDICINE)), BORYA, profession=card("vet", Tag.MEDICINE))
    (line,) = lines(game, Topic.DOCTOR)
    assert (line.points, [source.seat for source in line.sources]) == (10, [BORYA])


def test_those_left_outside_neither_help_nor_harm(game):
    outside = give(game, GLEB, profession=card("medic", Tag.MEDICINE, Tag.DEFENCE), health=card("flu", Tag.ILL))
    assert score(change(outside, VERA, traitor=True)) == score(game)


@pytest.mark.parametrize(("months", "steps"), [(18, 0), (24, 1), (36, 1), (60, 2)])
def test_a_long_term_weighs_on_food_and_illness(game, months, steps):
    game, cook = with_bunker(game, months=months), card("cook", Tag.FOOD)
    assert points(game, Topic.FOOD) == [-4 - 2 * steps]
    assert points(give(game, ANYA, hobby=cook), Topic.FOOD) == [5 - 2 * steps]
    assert points(give(game, ANYA, profession=cook), Topic.FOOD) == [10]
    assert points(give(game, ANYA, health=card("flu", Tag.ILL)), Topic.ILLNESS) == [-2 - steps]


def test_a_fertile_couple_can_have_children(game):
    (line,) = lines(give(game, ANYA, biology=WOMAN), Topic.CHILDREN)
    assert (line.points, [source.seat for source in line.sources]) == (4, [ANYA, BORYA])


@pytest.mark.parametrize(
    ("seat", "cards", "worth"),
    [
        (ANYA, {"biology": replace(WOMAN, age=46)}, -6),
        (BORYA, {"biology": card("man", sex=Sex.MALE, age=65)}, 4),
        (BORYA, {"biology": card("man", sex=Sex.MALE, age=66)}, -6),
        (BORYA, {"health": card("infertile", Tag.INFERTILE)}, -6),
        (BORYA, {"biology": WOMAN}, -6),
        (BORYA, {"biology": card("elf")}, -6),
        (BORYA, {"biology": replace(WOMAN, tags=(Tag.PREGNANT,))}, 4),
    ],
)
def test_age_health_and_pregnancy_decide_on_children(game, seat, cards, worth):
    assert points(give(give(game, ANYA, biology=WOMAN), seat, **cards), Topic.CHILDREN) == [worth]


def test_a_family_table_does_not_score_children():
    assert lines(at_intro(4, family=True), Topic.CHILDREN) == []


@pytest.mark.parametrize(
    ("tags", "worth"), [("ill", -2), ("grave", -5), ("ill grave", -5), ("ill contagious", -4), ("grave contagious", -7)]
)
def test_each_ill_survivor_has_a_line(game, tags, worth):
    illness = card("illness", *map(Tag, tags.split()))
    assert lines(give(give(game, ANYA, health=illness), BORYA, health=illness), Topic.ILLNESS) == [
        Line(Topic.ILLNESS, worth, (Source(seat, Trait.HEALTH, illness),)) for seat in (ANYA, BORYA)
    ]


@pytest.mark.parametrize(
    ("tags", "worth"),
    [("science", 5), ("medicine", 5), ("food", 5), ("morale", 1), ("", 0), ("hazard", -4), ("hazard food", 1)],
)
def test_a_feature_is_scored_by_what_this_colony_needs(game, tags, worth):
    feature = card("feature", *map(Tag, tags.split()))
    assert lines(with_bunker(game, features=(feature,)), Topic.FEATURE) == [
        Line(Topic.FEATURE, worth, (Source(card=feature),))
    ]


def test_a_traitor_inside_costs_ten(game):
    assert lines(change(game, BORYA, traitor=True), Topic.TRAITOR) == [Line(Topic.TRAITOR, -10, (Source(BORYA),))]


def test_the_right_person_or_the_right_equipment_beats_the_threat(game):
    rifle = card("rifle", Tag.DEFENCE)
    person, equipment = give(game, BORYA, baggage=rifle), with_bunker(game, features=(rifle,))
    assert lines(person, Topic.THREAT) == [Line(Topic.THREAT, 3, (Source(BORYA, Trait.BAGGAGE, rifle),))]
    assert lines(equipment, Topic.THREAT) == [Line(Topic.THREAT, 3, (Source(card=rifle),))]
    assert [score(each).threat_beaten for each in (person, equipment, game)] == [True, True, False]


@pytest.mark.parametrize(
    ("anya", "months", "comes"),
    [
        (WOMAN, 12, "birth"),
        (WOMAN, 6, "marauders"),
        (replace(WOMAN, age=70), 12, "marauders"),
        (replace(WOMAN, tags=(Tag.PREGNANT,)), 6, "birth"),
    ],
)
def test_a_birth_comes_only_where_it_is_possible(game, anya, months, comes):
    game = replace(game, reserve=replace(game.reserve, threats=BIRTH))
    assert score(with_bunker(give(game, ANYA, biology=anya), months=months)).threat.id == comes


@pytest.mark.parametrize(("total", "verdict"), [(-15, "dies"), (-14, "barely"), (2, "barely"), (3, "thrives")])
def test_a_threshold_belongs_to_the_better_verdict(game, total, verdict):
    assert replace(score(game), lines=(Line(Topic.NEED, total),)).verdict == verdict


@pytest.mark.parametrize(
    ("family", "survive_at", "thrive_at"),
    [(False, [-14, -6, 0, 5, 9, 12], [3, 11, 18, 22, 26, 28]), (True, [-12, -5, 1, 5, 8, 11], [4, 12, 18, 22, 25, 27])],
)
def test_more_seats_ask_for_more_points(family, survive_at, thrive_at):
    scores = [score(with_bunker(at_intro(12, family=family), seats=seats)) for seats in range(2, 8)]
    assert [each.survive_at for each in scores] == survive_at
    assert [each.thrive_at for each in scores] == thrive_at
