"""The stand-in for Stake Engine's server: its answers, its start on many books, and the window beside it."""

import asyncio
from collections import deque
from statistics import median
from time import perf_counter

from studio.play.round_file import open_round_file
from studio.project.scenario import Scenario
from tests.benchmark.inputs import write_books
from tests.benchmark.rows import duration, target
from tests.benchmark.stalls import watch
from tests.benchmark.window import run, studio, until
from tests.samples import sample, sample_root
from tests.studio.game_server.serving import GAME, Client, command
from ui.record.real_game.real_game import RealGame

COUNT, SPINS = 100_000, 300


def _spin_s(game):
    began = perf_counter()
    is_active = game.play()["round"]["active"]
    took = perf_counter() - began
    if is_active:
        game.post("/wallet/end-round")
    return took


def _on_the_command_line(books, last_id):
    for work, options in (("in turn", ()), ("the last one chosen", ("--id", last_id))):
        began = perf_counter()
        with command(sample_root("slot"), "--rounds", books, "--port", 0, *options) as (_, game):
            target(
                f"`serve` until it listens, with {COUNT:,} books, {work}", duration(perf_counter() - began)
            )
            if not options:
                times = [_spin_s(game) for _ in range(SPINS)]
                ours = f"{duration(median(times))} (slowest {duration(max(times))})"
                target(f"A spin's answer, over {SPINS} of those books", ours)


async def _in_the_window(books, saved):
    async with studio("slot") as window:
        window.bench.programme.play_round("Saved", saved)
        window.bench.transport.seek(0)
        game = RealGame(window, window.bench)
        game.next_spin.books, game.build, game.api.wallet.balance = books, GAME, 10**12
        began = perf_counter()

        def search():
            game.start()
            return lambda: game.next_spin.supply.next

        await watch(window, f"while the server starts and a book is sought among {COUNT:,}", search)
        target("Finding a saved scenario's book, the last of them", duration(perf_counter() - began))
        await until(lambda: game.host)

        def spin():
            client = Client(game.link)
            spins = window.bench.tasks.start(
                asyncio.to_thread(lambda: [_spin_s(client) for _ in range(SPINS)])
            )
            return lambda: spins.done() and spins.result()

        await watch(window, f"while the game plays {SPINS} rounds with no pause", spin)


def measure(folder):
    books = write_books(folder / "books.jsonl.zst", COUNT)
    file = open_round_file(books, sample("slot").settings)
    (last,) = deque(file.entries(), maxlen=1)
    _on_the_command_line(books, last.id)
    # As read from its own file, which keeps no book.
    run(_in_the_window(books, Scenario.model_validate(file.scenario(last).model_dump())))
