"""A comparison with a build, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import get_args

from studio.base.plurals import counted
from studio.references.build_result import FAULTS, BuildResult, Timed, Timeliness

_OFTEN = 20


def summary_in_words(result: BuildResult) -> str:
    if result.offset_ms is None:
        return "Cannot tell: the reference was not found in the recording."
    parts = [
        _tally(timed, noun) for timed, noun in ((result.phases, "phase"), (result.sounds, "sound")) if timed
    ]
    if result.end and result.end.verdict in FAULTS:
        parts.append(f"It ends {verdict_in_words(result.end)}.")
    return " ".join(parts)


def _tally(timed: Sequence[Timed], noun: str) -> str:
    counts = Counter(each.verdict for each in timed)
    told = ", ".join(f"{counts[each]} {each}" for each in get_args(Timeliness) if counts[each])
    return f"{counted(len(timed), noun)}: {told.replace('unknown', 'cannot be told')}."


def verdict_in_words(timed: Timed) -> str:
    if timed.verdict in ("early", "late"):
        return f"{abs(timed.drift_ms or 0):,.0f} ms {timed.verdict}"
    return "cannot tell" if timed.verdict == "unknown" else timed.verdict


def in_runs(sounds: Sequence[Timed]) -> list[tuple[Timed, int]]:
    """Each with a count. Of a sound that comes very often, such as a wheel's peg, one stands for its like."""
    counts, runs, latest = Counter(each.name for each in sounds), list[tuple[Timed, int]](), dict[str, int]()
    for each in sounds:
        place = latest.get(each.name) if counts[each.name] > _OFTEN else None
        if place is not None and runs[place][0].verdict == each.verdict:
            runs[place] = runs[place][0], runs[place][1] + 1
        else:
            latest[each.name] = len(runs)
            runs.append((each, 1))
    return runs


def run_in_words(timed: Timed, count: int) -> str:
    return timed.name + f" ×{count}" * (count > 1)


def causes(result: BuildResult) -> Iterator[str]:
    """One slow phase makes all that follows it late, so this names where the time is gained or lost."""
    seen = result.seen
    told = [(place, each.drift_ms) for place, each in enumerate(seen) if each.drift_ms is not None]
    for (first, before), (last, after) in pairwise(told):
        if abs(after - before) > max(result.tolerance_ms / 2, 2 * result.frame_ms):
            one, other = seen[first].name, seen[last - 1].name
            what = f"{one} takes" if last == first + 1 else f"{one} to {other} take"
            way = "more" if after > before else "less"
            yield f"{what} {abs(after - before):,.0f} ms {way} than in the reference."
