"""Changes to the bunker, shared by action cards and round events."""

from msgspec.structs import replace

from shelter.rules.facts import FeatureGained, FeatureLost
from shelter.rules.model import Game


def gain_feature(game: Game) -> Game:
    feature, *spare = game.reserve.features
    return replace(
        game,
        bunker=replace(game.bunker, features=(*game.bunker.features, feature)),
        reserve=replace(game.reserve, features=tuple(spare)),
    ).tell(FeatureGained(feature))


def lose_feature(game: Game) -> Game:
    lost = game.dice("lost feature").choice(game.bunker.features)
    features = tuple(feature for feature in game.bunker.features if feature != lost)
    return replace(game, bunker=replace(game.bunker, features=features)).tell(FeatureLost(lost))


def add_seats(game: Game, count: int) -> Game:
    return replace(game, bunker=replace(game.bunker, seats=game.bunker.seats + count))
