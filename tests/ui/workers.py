"""Worker processes at the tests' own priority.

A worker gives way to every other process. On a busy machine it then gets a tenth of its share, and whatever
waits for it runs out of patience.
"""

from functools import partial

from studio.base import priority
from ui.background import spawning


def spawn(work):
    return spawning.spawn(partial(_without_giving_way, work))


def _without_giving_way(work, window):
    assert priority._LOW_PRIORITY
    priority._LOW_PRIORITY = 0
    work(window)
