"""The parser of the command line, with what belongs to no other command."""

from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated

import typer


def parser_of(commands: Mapping[str, str]) -> typer.Typer:
    parser = typer.Typer(
        help="A studio for casino-game presentation. With no command, it opens PROJECT or a sample.",
        callback=_options,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name, place in commands.items():
        if isinstance(command := resolve_name(place), typer.Typer):
            parser.add_typer(command, name=name)
        else:  # Left to itself, the list of commands cuts each summary off at the end of its line.
            parser.command(name, short_help=command.__doc__.partition("\n")[0])(command)
    return parser


def open_command(
    folder: Annotated[Path | None, typer.Argument(metavar="[PROJECT]", help="A sample by default.")] = None,
) -> None:
    """Open the studio. With no display and no PROJECT, render the sample's win to a video instead."""
    from ui.cli.open_window import open_window

    open_window(folder)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"winstage {version('winstage')}")
        raise typer.Exit


def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass
