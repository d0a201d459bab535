"""A table of players: who speaks, who talks, and who sees whom in which size."""

import random

from synthetic.player import SILENT, SMALL_SPEAKER, SMALL_THUMBNAIL, SPEAKER, TALKING, THUMBNAIL, Player, Tally

SEATS, MOST_SEATS = 12, 20
TALKERS = 3
EVERY_VIDEO, VIDEOS_ON_A_PHONE = MOST_SEATS - 1, 5


class Table:
    def __init__(self, name: str, videos_each: int, tally: Tally, chance: random.Random, seats: int = SEATS) -> None:
        self.name = name
        self.players = [Player(slot, tally, chance) for slot in range(seats)]
        self._videos_each = videos_each
        self.give_floor(0)

    def give_floor(self, speaker: int) -> None:
        self.speaker, seats = speaker, len(self.players)
        for player in self.players:
            smaller, larger = player.layers
            speaks = player.slot == speaker
            smaller.picture, larger.picture = (SMALL_SPEAKER, SPEAKER) if speaks else (SMALL_THUMBNAIL, THUMBNAIL)
            player.sound = TALKING if (player.slot - speaker) % seats < TALKERS else SILENT
            neighbours = [(player.slot + step) % seats for step in range(1, seats)]
            player.wants = sorted(neighbours, key=lambda slot: slot != speaker)[: self._videos_each]
            on_a_phone = self._videos_each <= VIDEOS_ON_A_PHONE
            player.draws_small = [slot for slot in player.wants if on_a_phone and slot != speaker]
        for player in self.players:
            smaller, larger = player.layers
            player.listeners = seats - 1
            smaller.viewers = sum(player.slot in other.draws_small for other in self.players)
            larger.viewers = sum(player.slot in other.wants for other in self.players) - smaller.viewers
