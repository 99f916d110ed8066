"""For commands that lay out many rounds."""

import gc
import multiprocessing
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, TypeVar

from studio.base.errors import InputError

T = TypeVar("T")
R = TypeVar("R")
_COLLECT_AFTER_OBJECTS = 100_000
"""At Python's own 700, the collector takes a third of the time of laying out rounds."""
_ALONE, _BATCH, _MOST_CORES = 30, 20, 8
_work: list[Callable[[Any], Any]] = []
"""What the forked processes inherit, since it cannot be pickled."""


@contextmanager
def seldom_collecting() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(_COLLECT_AFTER_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def on_every_core(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Like `map`, in order and in flat memory. Only Linux can fork safely; elsewhere it uses one core."""
    rest = iter(items)
    yield from map(work, islice(rest, _ALONE))  # Their caches are then inherited.
    cores = min(len(os.sched_getaffinity(0)), _MOST_CORES) if sys.platform == "linux" else 1
    if cores == 1 or not (first := [*islice(rest, 1)]):
        yield from map(work, rest)
        return
    _work[:] = [work]
    sys.stdout.flush()
    waiting: deque[Future[list[R]]] = deque()
    batch: list[T] = []
    failure = None
    with ProcessPoolExecutor(cores, multiprocessing.get_context("fork")) as pool:
        try:
            for item in chain(first, rest):
                batch.append(item)
                if len(batch) == _BATCH:
                    waiting.append(pool.submit(_of_batch, batch))
                    batch = []
                if len(waiting) > 4 * cores:
                    yield from waiting.popleft().result()
        except InputError as error:
            failure = error  # Such as a file that is cut short: what came before is still given.
        for future in (*waiting, pool.submit(_of_batch, batch)):
            yield from future.result()
    if failure:
        raise failure


def _of_batch(items: list[Any]) -> list[Any]:
    return [*map(_work[0], items)]
