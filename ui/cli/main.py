"""The `winstage` command: its table of subcommands, and how bad input ends a run."""

import gc
import signal
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from studio.base.errors import InputError
from ui.cli import (
    asset,
    audit,
    capture,
    check,
    doc,
    export,
    flashes,
    new,
    open_window,
    particles,
    preset,
    ref,
    serve,
    trace,
)
from ui.cli.streams import restart_in_utf8, widen_streams

BAD_INPUT = 2
SELDOM = 100_000
"""New objects between collections. At Python's own 700, they take up to a third of a command's time."""

app = typer.Typer(
    help="A studio for casino-game presentation. With no command, it opens PROJECT or a sample.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
COMMANDS: dict[str, Callable[..., None]] = {
    "open": open_window.open_window,
    "new": new.new,
    "trace": trace.trace,
    "capture": capture.capture,
    "particles": particles.particles,
    "doc": doc.doc,
    "export": export.export,
    "check": check.check,
    "serve": serve.serve,
    "audit": audit.audit,
    "flashes": flashes.flashes,
    "sign-off": check.sign_off,
    "scope": check.scope,
}
for name, command in COMMANDS.items():
    # Left to itself, the list of commands cuts each summary off at the end of its line.
    app.command(name, short_help=(command.__doc__ or "").partition("\n")[0])(command)
GROUPS = {"asset": asset.app, "preset": preset.app, "ref": ref.app}
for name, group in GROUPS.items():
    app.add_typer(group, name=name)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"winstage {version('winstage')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    restart_in_utf8()
    widen_streams()
    arguments = sys.argv[1:]
    if not arguments or not (arguments[0] in COMMANDS | GROUPS or arguments[0].startswith("-")):
        arguments = ["open", *arguments]
    # Leave by an exception, so that a half-written file is cleared away.
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda number, _frame: sys.exit(128 + number))
    if arguments[0] != "open":  # The window collects between its frames.
        gc.set_threshold(SELDOM)
    try:
        app(arguments, prog_name="winstage")
    except InputError as error:
        typer.echo(f"winstage: {error}", err=True)
        sys.exit(BAD_INPUT)
    finally:
        gc.freeze()  # Or leaving would first search every module for garbage, several times over.
