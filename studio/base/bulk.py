"""For jobs that lay out many rounds."""

import gc
import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import chain, islice
from threading import Thread
from time import perf_counter
from typing import Any, TypeVar

from studio.base.errors import InputError

T = TypeVar("T")
R = TypeVar("R")
_COLLECT_AFTER_OBJECTS = 100_000
"""At Python's own 700, the collector takes a third of the time of laying out rounds."""
_ALONE, _FIRST_BATCH, _LARGEST_BATCH, _MOST_CORES = 30, 10, 200, 8
_BATCH_SECONDS = 0.05
"""Long enough to be worth sending, and short enough that stopping takes no time."""
_CAN_FORK = sys.platform == "linux"
_work: list[Callable[[Any], Any]] = []
"""That of this process, if it is one of a pool."""


@contextmanager
def seldom_collecting() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(_COLLECT_AFTER_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def on_every_core(
    work: Callable[[T], R], items: Iterable[T], *, picklable: bool = False
) -> Generator[R, None, None]:
    """Like `map`, in order and in flat memory. Closing it ends its processes.

    Only Linux can fork safely. Elsewhere it uses one core, unless `work` is `picklable`.
    """
    rest = iter(items)
    yield from map(work, islice(rest, _ALONE))  # Their caches are then inherited.
    cores = min(_usable_cores(), _MOST_CORES) if _CAN_FORK or picklable else 1
    if cores == 1 or not (first := [*islice(rest, 1)]):
        yield from map(work, rest)
        return
    if sys.stdout:
        sys.stdout.flush()
    context = multiprocessing.get_context("fork") if _CAN_FORK else multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(cores, context, _join_pool, (work,))
    try:
        yield from _in_batches(pool, chain(first, rest), 4 * cores)
    finally:
        pool.shutdown(cancel_futures=True)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _in_batches(pool: ProcessPoolExecutor, items: Iterator[Any], most_waiting: int) -> Iterator[Any]:
    waiting: deque[Future[tuple[list[Any], float]]] = deque()
    batch, size, failure = [], _FIRST_BATCH, None
    try:
        for item in items:
            batch.append(item)
            if len(batch) >= size:
                waiting.append(pool.submit(_of_batch, batch))
                batch = []
            if len(waiting) > most_waiting:
                results, seconds = waiting.popleft().result()
                size = min(1 + int(len(results) * _BATCH_SECONDS / (seconds or 1)), 2 * size, _LARGEST_BATCH)
                yield from results
    except InputError as error:
        failure = error  # Such as a file that is cut short: what came before is still given.
    for future in (*waiting, pool.submit(_of_batch, batch)):
        yield from future.result()[0]
    if failure:
        raise failure


def _join_pool(work: Callable[[Any], Any]) -> None:
    _work[:] = [work]
    gc.set_threshold(_COLLECT_AFTER_OBJECTS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches them all, and the parent ends the pool.
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool whose parent was killed would wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _of_batch(items: list[Any]) -> tuple[list[Any], float]:
    began = perf_counter()
    return [*map(_work[0], items)], perf_counter() - began
