"""Opening 100,000 books in the window's round browser."""

import json
import multiprocessing
import os
from time import perf_counter

import zstandard

from tests.benchmark.inputs import write_books
from tests.benchmark.machine import megabytes
from tests.benchmark.rows import duration, target
from tests.benchmark.window import run, studio, until

COUNT = 100_000


def parse_plainly(path):
    """The seconds that it takes, and the megabytes of JSON."""
    began, size = perf_counter(), 0
    with zstandard.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            json.loads(line)
            size += len(line)
    return perf_counter() - began, size / 1e6


async def _measure(path):
    baseline, size = parse_plainly(path)
    async with studio("slot") as window:
        window.bench.panel_wanted.emit("Rounds")
        panel, others = window.docks["Rounds"].widget(), set(multiprocessing.active_children())
        before, began = megabytes(os.getpid(), "VmRSS"), perf_counter()
        panel.open(path)
        await until(lambda: len(panel.source.table))
        first = perf_counter() - began
        await until(lambda: panel.source.all_read)
        ours, after = perf_counter() - began, megabytes(os.getpid(), "VmRSS")
        assert len(panel.source.table) == COUNT
        readers = set(multiprocessing.active_children()) - others
        added = after - before + sum(megabytes(reader.pid, "VmHWM") for reader in readers)
    target(
        f"Opening {COUNT:,} books, {size:.0f} MB of JSON",
        f"{duration(ours)}, first rows in {duration(first)}",
        f"`zstandard` and `json`, {duration(baseline)}",
        f"{ours / baseline:.2f}× the time",
        ("1.5×", ours <= 1.5 * baseline),
        ("first rows in 1 s", first <= 1),
    )
    against = f"the window before, {before:.0f} MB"
    target(
        "The memory that it adds, reader included", f"{added:.0f} MB", against, "", ("500 MB", added < 500)
    )


def measure(folder):
    run(_measure(write_books(folder / "books.jsonl.zst", COUNT)))
