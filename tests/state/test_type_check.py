import msgspec
import pytest
from msgspec.structs import replace

from shelter.state.model import Forecast, TableState
from shelter.state.type_check import check_types
from tests.presenter.show import dealt

STATE = dealt()
GAME = STATE.game
WRONG = {
    "a field": replace(STATE, locked="yes"),
    "deep in the game": replace(STATE, game=replace(GAME, round=replace(GAME.round, number=None))),
    "one of a tuple": replace(STATE, game=GAME.with_player(2, replace(GAME.players[2], missed_turns="1"))),
    "a new one in a dict": replace(STATE, forecasts={"someone": Forecast(7)}),
    "a struct of another kind": replace(STATE, game=replace(GAME, bunker=GAME.round)),
    "a game that was not there": replace(STATE, previous_game=replace(GAME, seed=1)),
}


@pytest.mark.parametrize("name", WRONG)
def test_a_value_that_would_not_load_is_found_wherever_it_is(name):
    with pytest.raises(msgspec.ValidationError):
        check_types(WRONG[name], STATE, TableState)


def test_a_right_change_passes_and_what_is_unchanged_is_not_read():
    wrong = WRONG["one of a tuple"]
    changed = replace(wrong, locked=True, game=wrong.game.with_player(0, replace(GAME.players[0], alive=False)))
    check_types(changed, wrong, TableState)
    with pytest.raises(msgspec.ValidationError):
        check_types(changed, None, TableState)
