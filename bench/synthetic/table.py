"""Twelve players: who speaks, who talks, and who sees whom."""

import random

from synthetic.player import SILENT, SPEAKER, TALKING, THUMBNAIL, Player, Tally

SEATS = 12
TALKERS = 3
EVERY_VIDEO, VIDEOS_ON_A_PHONE = SEATS - 1, 5


class Table:
    def __init__(self, name: str, videos_each: int, tally: Tally, chance: random.Random) -> None:
        self.name = name
        self.players = [Player(slot, tally, chance) for slot in range(SEATS)]
        self._videos_each = videos_each
        self.give_floor(0)

    def give_floor(self, speaker: int) -> None:
        self.speaker = speaker
        for player in self.players:
            player.picture = SPEAKER if player.slot == speaker else THUMBNAIL
            player.sound = TALKING if (player.slot - speaker) % SEATS < TALKERS else SILENT
            neighbours = [(player.slot + step) % SEATS for step in range(1, SEATS)]
            player.wants = sorted(neighbours, key=lambda slot: slot != speaker)[: self._videos_each]
        for player in self.players:
            player.listeners = SEATS - 1
            player.viewers = sum(player.slot in other.wants for other in self.players)
