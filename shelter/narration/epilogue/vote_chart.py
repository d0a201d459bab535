"""Who voted against whom over the whole game, and what stands out in that."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from shelter.narration.epilogue.finished_game import Finished
from shelter.narration.epilogue.results import Award
from shelter.rules.facts import BallotClosed
from shelter.state.log_entries import Entry

Chart = list[list[int]]
"""`chart[voter][target]` is the number of ballots in which one named the other. The audience, if it voted, is last."""

GRUDGE = 3
FEUD = 2


def vote_chart(finished: Finished, log: Sequence[Entry]) -> Chart:
    """Votes as they were cast: a gagged one counts, and a double one counts once."""
    chart = [[0 for _ in finished.seats] for _ in finished.seats]
    audience = [0 for _ in finished.seats]
    for entry in log:
        if isinstance(entry, BallotClosed):
            for voter, target in entry.votes.items():
                chart[voter][target] += 1
            if entry.audience is not None:
                audience[entry.audience] += 1
    return [*chart, audience] if any(audience) else chart


def chart_in_words(finished: Finished, chart: Chart) -> list[str]:
    """For a screen reader."""
    t, names = finished.t, finished.names
    return [
        t("chart-row", name=names[voter], targets=targets)
        if voter < len(names)
        else t("chart-row-audience", targets=targets)
        for voter, row in enumerate(chart)
        if (targets := ", ".join(f"{names[target]} ({count})" for target, count in enumerate(row) if count))
    ]


def honours(finished: Finished, chart: Chart) -> Iterator[Award]:
    t, names, seats = finished.t, finished.names, finished.seats
    received = [sum(column) for column in zip(*chart, strict=True)]
    if not (most := max(received)):
        return
    targets = tuple(seat for seat in seats if received[seat] == most)
    yield Award(
        t("honour-target"), t("honour-target-text", names=finished.listed(targets), count=most), "vote", targets
    )

    one, other = max(combinations(seats, 2), key=lambda pair: min(chart[pair[0]][pair[1]], chart[pair[1]][pair[0]]))
    count, voter, target = max((chart[voter][target], voter, target) for voter in seats for target in seats)
    if min(chart[one][other], chart[other][one]) >= FEUD:
        text = t("honour-feud-text", names=finished.listed((one, other)), count=chart[one][other] + chart[other][one])
        yield Award(t("honour-feud"), text, "threat", (one, other))
    elif count >= GRUDGE:
        text = t("honour-grudge-text", name=names[voter], target=names[target], count=count)
        yield Award(t("honour-grudge"), text, "goal", (voter,))

    if spotless := tuple(seat for seat in finished.survivors if not received[seat]):
        yield Award(
            t("honour-spotless"), t("honour-spotless-text", names=finished.listed(spotless)), "shield", spotless
        )
