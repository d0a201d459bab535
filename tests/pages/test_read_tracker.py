from msgspec.structs import replace

from shelter.pages.table.read_tracker import changed_fields, tracked
from shelter.state.view import table_view
from tests.presenter.show import dealt

VIEW = table_view(dealt(), None, set())


def test_only_a_field_that_was_read_counts_as_a_change():
    view = tracked(VIEW, read := set())
    assert (view.locked, view.game.phase_id) == (False, VIEW.game.phase_id)
    assert not read & changed_fields(VIEW, replace(VIEW, code="other", game=replace(VIEW.game, acted=(1,))))
    assert read & changed_fields(VIEW, replace(VIEW, locked=True))
    assert read & changed_fields(VIEW, replace(VIEW, game=replace(VIEW.game, phase_id=99)))


def test_a_property_counts_as_the_fields_that_it_reads():
    view = tracked(VIEW, read := set())
    assert (view.names, view.phase) == (VIEW.names, VIEW.phase)
    assert read == {"members", "game", "game.phase"}


def test_a_game_that_begins_or_goes_is_a_change():
    lobby = replace(VIEW, game=None)
    for before, after in ((lobby, VIEW), (VIEW, lobby)):
        assert bool(tracked(before, read := set()).game) == bool(before.game)
        assert read & changed_fields(before, after)
