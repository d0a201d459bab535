"""A table that is the first to need a file must not hold up the others while it is read."""

from harness.crowd.hall import Hall
from harness.crowd.server import Server

LISTING_FILES = """
import sys, shelter.cli
opened = open({!r}, "w", buffering=1)
sys.addaudithook(lambda event, arguments: event == "open" and print(arguments[0], file=opened))
shelter.cli.main()
"""


async def test_a_new_servers_first_game_opens_no_file(tmp_path):
    opened = tmp_path / "opened"
    async with Server(program=("-c", LISTING_FILES.format(str(opened)), "serve")) as server, Hall(server) as hall:
        [party] = await hall.seat(1, players=4)
        before = opened.read_text()
        await party.finish_game()
        assert "profession.toml" in before
        assert opened.read_text().removeprefix(before) == ""
