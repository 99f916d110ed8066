"""The longest wait for a frame while the window plays and does something long."""

from tests.benchmark.inputs import write_books
from tests.benchmark.rows import duration, target
from tests.benchmark.video import win_job
from tests.benchmark.window import Paints, late_frames, longest_gap, run, studio


async def watch(window, work, start):
    """`start` begins the long work, and gives what tells that it is done."""
    paints, begun = Paints(window), []

    def done():
        begun[:] = begun or [start()]
        return begun[0]()

    times = await paints.playing_until(done)
    stall, (late, due) = longest_gap(times), late_frames(times)
    goals = ((f"{ms} ms", stall <= ms / 1000) for ms in (100, 100 // 3))
    ours = f"{duration(stall)}, with {late:,} late"
    target(f"The longest stall {work}", ours, f"{due:,} refreshes", "", *goals)


async def _measure(folder):
    async with studio() as window:
        job = win_job(folder)
        window.bench.transport.set_loop(job.start, job.end)
        window.bench.transport.seek(job.start)

        def capture():
            outcome = window.bench.captures.add(job)
            return lambda: outcome.done() and job.output.stat()

        await watch(window, "during a capture", capture)
    books = write_books(folder / "books.jsonl.zst", 100_000)
    async with studio("slot") as window:
        window.bench.transport.seek(0)

        def open_books():
            window.bench.panel_wanted.emit("Rounds")
            (panel := window.docks["Rounds"].widget()).open(books)
            return lambda: panel.source.all_read

        await watch(window, "while 100,000 books open", open_books)


def measure(folder):
    run(_measure(folder))
