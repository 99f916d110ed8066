"""The process that reads a file of rounds, since parsing would hold up the window's own."""

from multiprocessing.connection import Connection

from studio.base.priority import give_way
from studio.play.browsing.lister import Lister
from studio.play.round_file import open_round_file


def work(window: Connection) -> None:
    """Answer what to open with its `RoundFile`, then each `Turn` with a `Report`."""
    path, settings, mode, scratch = window.recv()
    file = open_round_file(path, settings, mode)
    lister, listing = Lister(file, scratch), True
    window.send(file)  # Only now does it know how its books count rows.
    while True:
        turn = window.recv()
        if listing and not turn.lists:
            listing = False
            give_way()  # Nobody waits for the remaining lengths.
        window.send(lister.take(turn))
