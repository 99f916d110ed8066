"""Counts what a window holds, so that visits to the same state can be compared."""

import asyncio
import ctypes
import gc
import mmap
import multiprocessing
import platform
import sys
import threading
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QGraphicsView
from shiboken6 import isValid

from studio.play.played_scenarios import _showings, _timelines
from tests.ui.driver import descendants

_SPARE_OBJECTS = 600
"""Menus, dialogs and editors that are made on first use, and kept. The slot's add over 300."""
_SPARE_DEAD = 100
"""For each visit. The walk's own looking into dialogs and lists leaves a few."""
_SPARE_BLOCKS = 350_000
"""The other games' modules and caches load on the way, and take 250,000."""
_SPARE_MB = 100
"""For the caches of pixmaps, video frames and media, which have limits of their own."""


class Visit(NamedTuple):
    counts: Counter
    dead: int
    """Python's wrappers of objects that Qt has deleted."""
    blocks: int
    """Of Python's own memory."""
    allocated_mb: int
    resident_mb: int
    """Both are 0 where the system does not tell."""

    @classmethod
    def of(cls, window):
        for laid_out in (_timelines, _showings):  # These have limits, but fill as the walk happens to go.
            laid_out.cache_clear()
        gc.collect()
        objects = {*descendants(window, QObject), *QApplication.allWidgets()}
        counts = Counter(map(_kind, objects))
        for view in window.findChildren(QGraphicsView):
            counts[f"items of {type(view).__name__}"] += len(view.items())
        scene = window.stage.renderer.scene
        counts["stray items"] = len(scene.items()) - len(scene.nodes)  # The stage has one for each node.
        timers = (each for each in objects if isinstance(each, QTimer))
        counts["repeating timers"] = sum(each.isActive() and not each.isSingleShot() for each in timers)
        wrappers = (each for each in gc.get_objects() if issubclass(type(each), QObject))
        dead = sum(not isValid(each) for each in wrappers)
        counts["tasks"] = len(asyncio.all_tasks())
        # A pool starts its threads as it needs them, up to its size, and so counts as one.
        names = (each.name for each in threading.enumerate() if not each.name.startswith("Dummy"))
        counts["threads"] = len({name.rpartition("_")[0] or name for name in names})
        counts["processes"] = len(multiprocessing.active_children())
        return cls(counts, dead, sys.getallocatedblocks(), _allocated_mb(), _resident_mb())

    def __str__(self):
        memory = f"{self.allocated_mb} MB allocated, {self.resident_mb} MB resident"
        return f"{self.counts.total()} objects, {self.dead} dead, {self.blocks} blocks, {memory}"


def _kind(each):
    """Qt's private classes all reach Python as their nearest public one."""
    if type(each) is not QObject:
        return type(each).__name__
    return f"{each.metaObject().className()} of {type(each.parent()).__name__}"


class _Heap(ctypes.Structure):
    """glibc's `mallinfo2`."""

    _fields_ = tuple(
        (name, ctypes.c_size_t)
        for name in "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost".split()  # noqa: SIM905
    )


def _allocated_mb():
    """What Qt, numpy and FFmpeg hold. The resident size would also count the gaps between their blocks."""
    if platform.libc_ver()[0] != "glibc":
        return 0
    (read := ctypes.CDLL(None).mallinfo2).restype = _Heap
    heap = read()
    return (heap.uordblks + heap.hblkhd) // 2**20


def _resident_mb():
    sizes = Path("/proc/self/statm")
    return int(sizes.read_text().split()[1]) * mmap.PAGESIZE // 2**20 if sizes.exists() else 0


def is_at_rest():
    """The only tasks left are the watchers, which last as long as the window."""
    return all(each.get_coro().__name__ == "run" for each in asyncio.all_tasks())


def growth(visits):
    """The caches fill in the first quarter. A leak goes on rising after it, where a first use rises once."""
    visits = visits[len(visits) // 4 :]
    first, last = visits[0], visits[-1]
    rises = Counter(kind for before, after in pairwise(visits) for kind in after.counts - before.counts)
    grown = last.counts - first.counts
    steady = (kind for kind in grown if rises[kind] > (len(visits) - 1) / 2)
    # Two first uses may make objects of the same Qt class, whose names begin with a capital.
    found = {kind: grown[kind] for kind in steady if kind[0].islower() or rises[kind] > 2}
    for name, more, spare in (
        ("stray items", last.counts["stray items"], 0),
        ("objects", grown.total(), _SPARE_OBJECTS),
        ("dead", last.dead - first.dead, _SPARE_DEAD * len(visits)),
        ("blocks", last.blocks - first.blocks, _SPARE_BLOCKS),
        ("MB", last.allocated_mb - first.allocated_mb, _SPARE_MB),
    ):
        if more > spare:
            found[name] = more
    return found
