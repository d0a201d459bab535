"""When each of the presenter's lines shows, by the server's clock, so that one list serves every page."""

from collections.abc import Sequence

from shelter.state.news import Line


class Captions:
    def __init__(self) -> None:
        self.timetable: list[tuple[float, str]] = []
        """Each stays until the next."""
        self._free_at = 0.0

    def add(self, lines: Sequence[Line], now: float, *, interrupt: bool) -> None:
        if interrupt:
            self.timetable, self._free_at = [], now
        timetable = [each for each in self.timetable if each[0] <= now][-1:]
        timetable += [each for each in self.timetable if each[0] > now]
        for line in lines:
            start = max(self._free_at, now + line.at)
            timetable.append((round(start, 2), line.caption))
            self._free_at = start + line.seconds
        self.timetable = timetable

    def cut_short(self, now: float) -> None:
        self.timetable, self._free_at = [each for each in self.timetable if each[0] <= now][-1:], now
