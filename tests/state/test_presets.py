"""The lobby's presets, against a real table."""

import pytest

from shelter.pages.table.lobby.presets import PRESETS
from shelter.state.host_settings import settings_of


def lit(party):
    view = party.table.view(party.state.host)
    return {name for name, preset in PRESETS.items() if preset.is_on(view)}


async def tap(party, name):
    await party.host(PRESETS[name].toggled(party.table.view(party.state.host)))


@pytest.mark.parametrize("name", PRESETS)
async def test_a_second_tap_takes_a_preset_off(hall, name):
    party = await hall.lobby()
    usual = settings_of(party.state)
    await tap(party, name)
    assert lit(party) == {name}
    await tap(party, name)
    assert settings_of(party.state) == usual


async def test_presets_add_up_and_the_game_starts(hall):
    party = await hall.lobby()
    for name in PRESETS:
        await tap(party, name)
    assert lit(party) == set(PRESETS)
    await party.start()
    assert party.phase == "intro"
