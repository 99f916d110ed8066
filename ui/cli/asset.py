"""`winstage asset`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from studio.base.errors import InputError

if TYPE_CHECKING:
    from studio.project.asset_files import Source

app = typer.Typer(help="Work with a project's pictures, fonts, sounds and skeletons.", no_args_is_help=True)


@app.command("import")
def import_(
    project: Annotated[Path, typer.Argument(metavar="PROJECT", help="The project's folder.")],
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="An atlas, image, folder, font, sound, audio sprite or skeleton."
        ),
    ],
    key: Annotated[
        str | None, typer.Option(help="The asset to replace, or a new one's name. By default, the file's.")
    ] = None,
    grid: Annotated[
        tuple[int, int] | None, typer.Option(metavar="W H", help="Cut an image into frames of this size.")
    ] = None,
    frame: Annotated[str | None, typer.Option(help="Use only this frame of an atlas.")] = None,
    image: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The image of an atlas or font, whatever that names.")
    ] = None,
    pair: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=FRAME", help="Your frame for a name that the game asks for. Repeatable."),
    ] = None,
    sound: Annotated[str | None, typer.Option(help="Use only this sound of an audio sprite.")] = None,
    own_size: Annotated[
        bool, typer.Option("--own-size", help="Let particles take the new picture's size.")
    ] = False,
    atlas: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A skeleton's atlas, if not the one beside it.")
    ] = None,
    spine_runtime: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your game's folder, or its spine-core.js. It is remembered."),
    ] = None,
    symbols: Annotated[
        bool, typer.Option("--symbols", help="Pair skeletons' animations with the slot's symbols.")
    ] = False,
) -> None:
    """Copy a picture, font, sound or skeleton into a project."""
    from dataclasses import replace

    from studio.art.fonts import Font
    from studio.art.picture import Sheet
    from studio.play.characters_shown import font_notices
    from studio.project.assets import Asset
    from studio.project.edits import ValuePath, edited
    from studio.project.intake.asset_changes import replacing
    from studio.project.intake.asset_keys import sounds_of
    from studio.project.intake.frame_matching import frame_settings
    from studio.project.intake.importing import import_asset
    from studio.project.media import Media
    from studio.project.storage import save_project
    from ui.cli.projects import open_project

    root, before = open_project(project)
    if skeletons := [] if image else _skeletons(file.absolute(), atlas):
        from ui.cli.skeletons import import_skeletons

        if grid or frame or pair or sound:
            raise InputError("is a skeleton, which has no frames or sounds to choose", file)
        import_skeletons(root, before, skeletons, key, spine_runtime, symbols)
        return
    if atlas or spine_runtime or symbols:
        raise InputError("is no skeleton, so --atlas, --spine-runtime and --symbols do not apply", file)
    whole, pairs = _source(file, image, grid, sound), _pairs(pair or [])
    if whole.kind != "picture" and (grid or frame or pairs):
        raise InputError(f"is a {whole.kind}, which has no frames", file)
    sources = {key or whole.name: whole}
    if whole.is_audio_sprite and sound is None:
        sources = sounds_of(before, whole)
        if key in sources or key in before.assets.assets:  # One sound is meant, and no others must change.
            sources = {key: sources.get(key) or replace(whole, segment=key)}
    media = Media(root, before.assets.assets)
    contents = {name: source.read() for name, source in sources.items()}
    settings, trial = dict[str, object](), dict[ValuePath, object]()
    for name, content in contents.items():
        if (old := before.assets.assets.get(name)) and old.kind != whole.kind:
            raise InputError(f"is a {whole.kind}, and {name} is a {old.kind}", file)
        if isinstance(content, Sheet):
            settings = frame_settings(before, name, content, frame, pairs, file)
        trial |= replacing(before, media, name, Asset(kind=whole.kind, file="trial"), content)
    edited(before, trial)  # So that nothing is copied for an edit that would be refused.
    changes: dict[ValuePath, object] = {}
    for name, content in contents.items():
        asset = import_asset(root, sources[name]).model_copy(update=settings)
        changes |= replacing(before, media, name, asset, content, keep_size=not own_size)
    save_project(after := edited(before, changes), root, before)
    for name, content in contents.items():
        typer.echo(after.assets.assets[name].file)
        for notice in font_notices(after, name, content) if isinstance(content, Font) else ():
            typer.echo(f"notice: {notice}", err=True)
    for name, preset in after.presets.items():
        old_config = before.presets[name].config
        if any(preset.config.get(each) != old_config.get(each) for each in ("scale", "scaleX")):
            typer.echo(f"notice: {name} is scaled so that its particles keep their size.", err=True)


def _skeletons(file: Path, atlas: Path | None) -> "list[Source]":
    from studio.project.asset_files import Source
    from studio.project.intake.sources import skeletons_among
    from studio.skeletons.files import is_skeleton

    if atlas and is_skeleton(file):
        return [Source("skeleton", file, atlas=atlas.absolute())]
    return skeletons_among([file])[0]


def _source(file: Path, image: Path | None, grid: tuple[int, int] | None, sound: str | None) -> "Source":
    from dataclasses import replace

    from studio.art.outline_fonts import is_outline_font
    from studio.project.asset_files import Source
    from studio.project.intake.sources import is_image, kind_of, sources_among

    if image is None:
        source = sources_among([file.absolute()])[0]
    else:
        source = Source(kind_of(file), file.absolute(), image.absolute())
        if source.kind == "sound" or is_image(file) or is_outline_font(file) or file.is_dir():
            raise InputError("is not an atlas or a bitmap font, so --image does not apply", file)
    if sound is not None and not source.is_audio_sprite:
        raise InputError("is not an audio sprite, so --sound does not apply", file)
    if source.animated and grid:
        raise InputError("has frames of its own; only a single image can be cut into a grid", file)
    return replace(source, grid=grid, segment=sound)


def _pairs(given: list[str]) -> dict[str, str]:
    for each in given:
        if "=" not in each[1:]:
            raise InputError(f"--pair {each}: should be NAME=FRAME, as in W=sym_wild")
    return dict(each.split("=", 1) for each in given)
