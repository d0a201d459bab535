"""What the server keeps of a person: their past games, the tables that wait for them, and the way to delete it all."""

from shelter.pages.history.games import history_page
from shelter.pages.history.past_game import past_game_page
from shelter.pages.history.way_back import way_back

__all__ = ["history_page", "past_game_page", "way_back"]
