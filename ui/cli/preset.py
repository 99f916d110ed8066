"""`winstage preset import` and `winstage preset export`."""

import math
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from studio.base.errors import InputError
from ui.cli.options import ProjectArgument

if TYPE_CHECKING:
    from studio.exchange.draft import Problem

app = typer.Typer(help="Move particle presets in and out of a Phaser game's code.", rich_markup_mode=None)


@app.command("import")
def import_(
    folder: ProjectArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="JSON, JavaScript or TypeScript.")],
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="The preset's name in the project.")],
    replace: Annotated[bool, typer.Option("--replace", help="Replace a preset of that name.")] = False,
    define: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A value that the text uses but lacks.")
    ] = None,
    drop: Annotated[list[str] | None, typer.Option(metavar="KEY", help="Agree to leave a key out.")] = None,
    emitter: Annotated[
        str, typer.Option(metavar="NAME", help="Which of several emitters: its name, or its number from 1.")
    ] = "",
    time_scale: Annotated[
        float,
        typer.Option(
            metavar="TIMES",
            min=0.01,
            max=100,
            help="How much faster than written it runs. Stake's SDK: 2.34.",
        ),
    ] = 1,
) -> None:
    """Read a Phaser or Pixi emitter's config into the project. The text is parsed, and never run."""
    from studio.base.files import read_text
    from studio.exchange.importer import import_changes, read_preset
    from studio.exchange.script.limits import MAX_TEXT_BYTES
    from studio.project.edits import edited
    from studio.project.media import Media
    from studio.project.project import file_of
    from studio.project.storage import save_project
    from ui.cli.projects import open_project

    if math.isnan(time_scale):
        raise typer.BadParameter("should be a number", param_hint="--time-scale")
    root, project = open_project(folder, presets=[name])
    drops = drop or []
    if name in project.presets and not replace:
        raise InputError(f"already has a preset {name!r}; add --replace, or give another --name", root)
    text, defines = read_text(file, MAX_TEXT_BYTES), dict(map(_name_and_value, define or []))
    try:
        reading = read_preset(
            text,
            project,
            name,
            emitter=emitter,
            defines=defines,
            drops=drops,
            time_scale=time_scale,
            media=Media(root, project.assets.assets),
            file=file,
        )
    except InputError as error:
        raise InputError(error.cause, file, error.place) from error
    if reading.chosen is None:
        cause = f"has no emitter {emitter!r}" if emitter else f"has {len(reading.emitters)} emitters"
        listed = "".join(f"\n  {each}" for each in reading.emitters)
        raise InputError(f"{cause}; choose with --emitter:{listed}", file)
    if reading.preset is None:
        left = (each for each in reading.problems if not each.key or each.key not in drops)
        raise InputError(
            "nothing was imported:" + "".join(f"\n  {each}{_remedy(each)}" for each in left), file
        )
    save_project(edited(project, import_changes(project, name, reading.preset)), root, project)
    for notice in reading.notices:
        typer.echo(f"{file}: {notice}", err=True)
    typer.echo(root / file_of("presets", name))


def _name_and_value(given: str) -> tuple[str, str]:
    name, _, value = given.partition("=")
    if not name.strip() or not value.strip():
        raise typer.BadParameter(f"{given!r} should be NAME=VALUE, as in width=1280", param_hint="--define")
    return name.strip(), value


def _remedy(problem: "Problem") -> str:
    defines = " ".join(f"--define {shlex.quote(f'{name}=VALUE')}" for name in problem.names)
    ways = " or ".join(filter(None, (defines, problem.key and f"--drop {shlex.quote(problem.key)}")))
    return f" (use {ways})" if ways else ""


@app.command()
def export(
    folder: ProjectArgument,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The preset.")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help="A .json, .js or .ts file.")],
    replace: Annotated[bool, typer.Option("--replace", help="Replace a file that has been edited.")] = False,
) -> None:
    """Write a preset as JSON, or as a module that builds its emitter and plays it on its cues."""
    from studio.exchange.export import EditedFileError, write_preset
    from ui.cli.projects import open_project

    try:
        write_preset(*open_project(folder, presets=[name]), name, output, replace)
    except EditedFileError as error:
        raise InputError(
            f"{error.cause}; add --replace to overwrite it, or give another -o", output
        ) from error
    typer.echo(output)
