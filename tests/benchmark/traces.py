"""`winstage trace` over a file of books."""

from tests.benchmark.inputs import write_books
from tests.benchmark.machine import winstage
from tests.benchmark.rows import growth
from tests.samples import sample_root


def measure(folder):
    def seconds(count):
        books = write_books(folder / f"{count}.jsonl.zst", count)
        return winstage("trace", sample_root("slot"), "--rounds", books).seconds

    growth("`trace`", seconds, ("100 books", 100), ("1,000 books", 1000))
