"""How the layout follows the number of players. The stylesheets read the result, and never count."""

from math import ceil, isqrt

from shelter.rules.options import MIN_PLAYERS

# The most players that each layout holds: two by two; large text; the speaker among the tiles; traits on every tile.
SIZES = {"least": 4, "small": 6, "medium": 9, "large": 12}


def size_of(players: int) -> str:
    return next((size for size, most in SIZES.items() if players <= most), "crowd")


def tiles_across(players: int) -> int:
    """The columns of a grid that is as square as can be, and never taller than it is wide."""
    tiles = max(players, MIN_PLAYERS)
    return ceil(tiles / isqrt(tiles))
