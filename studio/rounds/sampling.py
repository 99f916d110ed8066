"""A bounded sample of weighted things, taken in one pass, that keeps the odds of the whole."""

import heapq
import random
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class WeightedSample(Generic[T]):
    """Priority sampling, by Duffield, Lund and Thorup: any group's expected weight is its true one.

    While there are no more than `size` things, all are kept with their own weights.
    """

    def __init__(self, size: int, seed: int = 0) -> None:
        self._size, self._random, self._seen = size, random.Random(seed), 0
        self._heap: list[tuple[float, int, float, T]] = []

    def offer(self, weight: float, make: Callable[[], T]) -> None:
        """`make` is called only if the thing is kept for now."""
        self._seen += 1
        priority = weight / (1 - self._random.random())
        if weight > 0 and len(self._heap) <= self._size:
            heapq.heappush(self._heap, (priority, self._seen, weight, make()))
        elif weight > 0 and priority > self._heap[0][0]:
            heapq.heapreplace(self._heap, (priority, self._seen, weight, make()))

    def kept(self) -> list[tuple[T, float]]:
        """In the order of their offering, each with the weight that it stands for."""
        is_full = len(self._heap) > self._size
        least = self._heap[0][0] if is_full else 0
        ordered = sorted(self._heap[is_full:], key=lambda each: each[1])
        return [(thing, max(weight, least)) for _, _, weight, thing in ordered]
