"""The process that reads a file of rounds, since parsing would hold up the window's own."""

import os
import sys
from contextlib import suppress
from multiprocessing.connection import Connection

from studio.base.errors import InputError
from studio.play.browsing.lister import Lister
from studio.play.round_file import open_round_file

_LOW_PRIORITY = 10


def work(window: Connection) -> None:
    """Answer what to open with its `RoundFile`, then each `Turn` with a `Report`; or with an `InputError`."""
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        path, settings, mode, shelf = window.recv()
        try:
            file = open_round_file(path, settings, mode)
            window.send(file)
            lister, listing = Lister(file, shelf), True
            while True:
                turn = window.recv()
                if listing and not turn.lists and sys.platform != "win32":
                    listing = False
                    os.nice(_LOW_PRIORITY)  # Nobody waits for the remaining lengths.
                window.send(lister.take(turn))
        except InputError as error:
            window.send(error)
