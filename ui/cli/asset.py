"""`winstage asset`."""

from pathlib import Path
from typing import Annotated

import typer

from studio.base.errors import InputError

app = typer.Typer(help="Work with a project's pictures, fonts and sounds.", no_args_is_help=True)


@app.command("import")
def import_(
    project: Annotated[Path, typer.Argument(metavar="PROJECT", help="The project's folder.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An atlas, image, folder, font or sound.")],
    key: Annotated[str, typer.Option(help="The asset to replace, or the name of a new one.")],
    grid: Annotated[
        tuple[int, int] | None, typer.Option(metavar="W H", help="Cut an image into frames of this size.")
    ] = None,
    frame: Annotated[str | None, typer.Option(help="Use only this frame of an atlas.")] = None,
) -> None:
    """Copy a picture, font or sound into a project."""
    from dataclasses import replace

    from studio.art.picture import Sheet
    from studio.project.assets import Asset
    from studio.project.edits import edited
    from studio.project.intake.asset_changes import replacing
    from studio.project.intake.frame_matching import frame_settings
    from studio.project.intake.importing import import_asset
    from studio.project.intake.sources import sources_among
    from studio.project.media import Media
    from studio.project.storage import save_project
    from ui.cli.projects import open_project

    root, before = open_project(project)
    source = replace(sources_among([file.absolute()])[0], grid=grid)
    content = source.read()
    if not isinstance(content, Sheet) and (grid or frame):
        raise InputError(f"is a {source.kind}, which has no frames", file)
    if (old := before.assets.assets.get(key)) and old.kind != source.kind:
        raise InputError(f"is a {source.kind}, and {key} is a {old.kind}", file)
    settings = frame_settings(before, key, content, frame, file) if isinstance(content, Sheet) else {}
    media = Media(root, before.assets.assets)
    # A trial, so that nothing is copied for an edit that would be refused.
    edited(before, replacing(before, media, key, Asset(kind=source.kind, file="trial"), content))
    asset = import_asset(root, source).model_copy(update=settings)
    save_project(edited(before, replacing(before, media, key, asset, content)), root, before)
    typer.echo(asset.file)
