"""Finds what is under way at a time, without looking at every cue."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate

from studio.base.time import Ticks


class Intervals:
    def __init__(self, spans: Iterable[tuple[str, Ticks, Ticks]]) -> None:
        """Each is a layer, a start and an end, in order of start."""
        # Layer by layer, so that one that stays for the whole take does not slow the search of the rest.
        by_layer: dict[str, list[tuple[Ticks, Ticks, int]]] = defaultdict(list)
        for number, (layer, start, end) in enumerate(spans):
            by_layer[layer].append((start, end, number))
        self._layers = [
            (group, [start for start, _, _ in group], list(accumulate((end for _, end, _ in group), max)))
            for group in by_layer.values()
        ]

    def at(self, time: Ticks) -> list[int]:
        """Their positions in the order given."""
        return sorted(
            number
            for group, starts, latest_ends in self._layers
            for _, end, number in group[bisect_right(latest_ends, time) : bisect_right(starts, time)]
            if time < end
        )
