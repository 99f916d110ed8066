"""`winstage audit` over many books, beside `trace`."""

import json
import random

import zstandard

from tests.benchmark.inputs import write_books
from tests.benchmark.machine import winstage
from tests.benchmark.rows import duration, target
from tests.samples import sample_root
from tests.spun_books import spun

RELEASED_TRACE_MS = 1.7
"""For each of these books, on two Arm cores. Laying out has since become faster for `trace` too."""
FEW, MANY, MOST = 1000, 11_000, 100_000


def all_different(path, into):
    """Each single spin is spun afresh, and wins if it did. Each feature gets a mark that no other has."""
    chance = random.Random(1)
    with zstandard.open(path, "rt", encoding="utf-8") as lines, zstandard.open(into, "wt") as out:
        for book in map(json.loads, lines):
            if sum(each["type"] == "reveal" for each in book["events"]) == 1:
                book = spun(chance, book["id"], book["events"][-1]["amount"] > 0)
            out.write(json.dumps(book | {"mark": book["id"]}) + "\n")
    return into


def audit(path):
    return winstage("audit", sample_root("slot"), "--rounds", path, "--market", "gb", statuses=(0, 1))


def ms_a_book(small, large, books):
    """Start-up cancels out."""
    return 1000 * (large.seconds - small.seconds) / books


def compare(work, ours_ms):
    times = RELEASED_TRACE_MS / ours_ms
    goals = ((f"{goal}×", times >= goal) for goal in (2, 10))
    against = f"`trace` as first released, {RELEASED_TRACE_MS} ms"
    target(work, f"{ours_ms:.2f} ms", against, f"{times:.1f}× as fast", *goals)


def measure(folder):
    few, many, most = (write_books(folder / f"{count}.jsonl.zst", count) for count in (FEW, MANY, MOST))
    different = [all_different(path, folder / f"different-{path.name}") for path in (few, many)]
    ours_ms = ms_a_book(*map(audit, different), MANY - FEW)
    compare("Auditing a book, with no two alike", ours_ms)
    traces = (winstage("trace", sample_root("slot"), "--rounds", path) for path in different)
    today_ms = ms_a_book(*traces, MANY - FEW)
    target(
        "The same",
        f"{ours_ms:.2f} ms",
        f"`trace` now, {today_ms:.2f} ms",
        f"{today_ms / ours_ms:.1f}× as fast",
    )
    small, large = audit(few), audit(most)
    compare("Auditing a book, where 100 outcomes repeat", ms_a_book(small, large, MOST - FEW))
    target(
        f"The memory of its largest process, over {MOST:,} such books in {duration(large.seconds)}",
        f"{large.megabytes:.0f} MB",
        f"{FEW:,} books, {small.megabytes:.0f} MB",
        f"{large.megabytes / small.megabytes:.2f}× the memory",
        ("1.5×", large.megabytes < 1.5 * small.megabytes),
    )
