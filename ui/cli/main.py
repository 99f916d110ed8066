"""Where `winstage` starts: its table of commands, and how bad input ends a run."""

import gc
import signal
import sys
from pathlib import Path

from studio.base.errors import InputError
from ui.cli.streams import restart_in_utf8, widen_streams

BAD_INPUT = 2
_COLLECT_AFTER_OBJECTS = 100_000
"""At Python's own 700, the collector takes up to a third of a command's time."""

COMMANDS = {
    "open": "ui.cli.parsing:open_command",
    "new": "ui.cli.new:new",
    "trace": "ui.cli.trace:trace",
    "capture": "ui.cli.capture:capture",
    "particles": "ui.cli.particles:particles",
    "doc": "ui.cli.doc:doc",
    "export": "ui.cli.export:export",
    "check": "ui.cli.check:check",
    "serve": "ui.cli.serve:serve",
    "audit": "ui.cli.audit:audit",
    "flashes": "ui.cli.flashes:flashes",
    "sign-off": "ui.cli.check:sign_off",
    "scope": "ui.cli.check:scope",
    "asset": "ui.cli.asset:app",
    "preset": "ui.cli.preset:app",
    "ref": "ui.cli.ref:app",
}
"""Each is a function or a group of them. Only the one that runs is imported."""


def main() -> None:
    restart_in_utf8()
    widen_streams()
    # Leave by an exception, so that a half-written file is cleared away.
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda number, _frame: sys.exit(128 + number))
    try:
        run(sys.argv[1:])
    except InputError as error:
        print(f"winstage: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    finally:
        gc.freeze()  # Or leaving would first search every module for garbage, several times over.


def run(arguments: list[str]) -> None:
    first = arguments[0] if arguments else ""
    if first in COMMANDS or first.startswith("-"):
        _parse(arguments)
    elif len(arguments) > 1:
        _parse(["open", *arguments])
    else:  # With nothing to parse, the window need not wait for the parser to load.
        from ui.cli.open_window import open_window

        open_window(Path(first) if arguments else None)


def _parse(arguments: list[str]) -> None:
    if (name := arguments[0]) != "open":  # The window collects between its frames.
        gc.set_threshold(_COLLECT_AFTER_OBJECTS)
    from ui.cli.parsing import parser_of

    parser_of({name: COMMANDS[name]} if name in COMMANDS else COMMANDS)(arguments, prog_name="winstage")
