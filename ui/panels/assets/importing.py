"""From dropped or chosen files to an edit of the project."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from studio.art.animated import has_alpha
from studio.art.fonts import Font
from studio.art.grid import Proposal, propose_grid
from studio.art.picture import Picture, Sheet, SpriteAnimation
from studio.art.texture_packer import ATLAS_KEYS
from studio.audio.sprite import SPRITE_KEYS, read_segment
from studio.base.errors import InputError
from studio.pairing.pictures import SYMBOLS, with_picture
from studio.play.characters_shown import font_notices
from studio.project.asset_files import Content, Source
from studio.project.changes.effects import add_picture
from studio.project.intake.asset_changes import as_particles, asset_path, key_for, replacing
from studio.project.intake.asset_keys import likely_replaced, replaceable_keys, sounds_of
from studio.project.intake.frame_matching import frames_asked_for
from studio.project.intake.sources import SUFFIXES, sources_among
from studio.project.project import Project
from studio.project.symbols import SymbolRow
from studio.skeletons.files import SKELETON_KEYS, is_atlas
from ui.dialogs import answer
from ui.panels.assets.audio_sprite_dialog import AudioSpriteDialog
from ui.panels.assets.import_dialog import ImportDialog
from ui.panels.assets.preview import FilePreview
from ui.panels.assets.skeleton_import import import_skeletons
from ui.stage.show_effect import placed_for, play_emitter, play_row
from ui.widgets.dropping import json_keys
from ui.workbench import Workbench

_KINDS = f"Pictures, fonts, sounds and skeletons ({' '.join('*' + suffix for suffix in SUFFIXES)})"


def is_art(path: Path) -> bool:
    if path.suffix.lower() == ".json":
        return bool((keys := json_keys(path)) & (ATLAS_KEYS | SPRITE_KEYS) or keys >= SKELETON_KEYS)
    if path.suffix.lower() == ".webm":  # Without alpha, it is a recording of the game.
        return has_alpha(path)
    return path.suffix.lower() in SUFFIXES or path.is_dir() or is_atlas(path)


async def choose_and_import(
    window: QWidget, bench: Workbench, key: str | None = None, symbol: str = ""
) -> None:
    if paths := await choose_files(
        window, f"Replace {key or symbol}" if key or symbol else "Import art or sound"
    ):
        await import_files(window, bench, paths, key, symbol)


async def import_files(
    window: QWidget, bench: Workbench, paths: Sequence[Path], key: str | None = None, symbol: str = ""
) -> None:
    """Ask what each is for. They may be meant to replace the asset `key`, or the picture of a `symbol`."""
    project = bench.document.project
    sources = [await _one_for(project, key, paths)] if key else await asyncio.to_thread(sources_among, paths)
    skeletons = [source for source in sources if source.kind == "skeleton"]
    if skeletons and not await import_skeletons(window, bench, skeletons, key):
        return
    for source in (each for each in sources if each not in skeletons):
        project = bench.document.project
        if source.is_audio_sprite:
            if not await _import_audio_sprite(window, bench, source, key):
                return
            continue
        content, grid, asked = await asyncio.to_thread(_examine, project, source)
        notices = await asyncio.to_thread(_font_notices, project, content)
        has_frames = (grid and grid.likely) or (isinstance(content, Sheet) and len(content.frames) > 1)
        is_texture = any(preset.texture == key for preset in project.presets.values())
        if key and not (has_frames or is_texture or notices.get(key)):
            await _replace(bench, key, source, content)  # There is nothing to ask.
            continue
        proposed = key or likely_replaced(project, source)
        dialog = ImportDialog(
            window, bench, FilePreview(bench, source, content, grid), asked, proposed, notices
        )
        if symbol or not proposed:
            dialog.propose_symbol(symbol or source.name)
        if not await answer(dialog):
            return
        source, content = dialog.preview.source, dialog.preview.content
        if dialog.for_particles.isChecked():
            spin = dialog.motion.currentIndex() == 0
            await _use_as_particles(
                bench, dialog.layer.currentText(), source, dialog.frames, spin, dialog.scale
            )
        elif dialog.for_symbol.isChecked() and isinstance(content, Sheet):
            picture = content.frames[dialog.frames[0]] if dialog.frames else content.first
            await _use_as_symbol(bench, dialog.symbol_rows[dialog.symbol.currentIndex()], picture)
        elif dialog.for_effect.isChecked() and isinstance(content, Sheet):
            animation = dialog.preview.animation or SpriteAnimation((*dialog.frames,))
            await _use_as_effect(bench, dialog.phase.currentText(), source, content, animation)
        else:
            chosen = dialog.frames_for_presets()
            await _replace(bench, dialog.key, source, content, dialog.keeps_size, chosen, **dialog.settings())


async def relink(window: QWidget, bench: Workbench, key: str) -> None:
    """The same art from another place, so its frame size, frame map and status stay."""
    if paths := await choose_files(window, f"Find the file for {key}"):
        old = bench.document.project.assets.assets[key]
        source = await _one_for(bench.document.project, key, paths)
        if source.is_audio_sprite or source.kind == "skeleton":
            await import_files(window, bench, paths, key)
            return
        source = replace(source, grid=old.grid if source.is_one_image else None)
        content = await asyncio.to_thread(source.read)
        await _replace(bench, key, source, content, frame=old.frame, frames=old.frames, status=old.status)


async def choose_files(window: QWidget, title: str) -> list[Path]:
    dialog = QFileDialog(window, title, filter=_KINDS)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return [Path(name) for name in dialog.selectedFiles()] if await answer(dialog) else []


async def _one_for(project: Project, key: str, paths: Sequence[Path]) -> Source:
    source, *others = await asyncio.to_thread(sources_among, paths)
    if others:
        raise InputError(f"{key} can be replaced by one asset, and these are {len(others) + 1}")
    if key not in replaceable_keys(project, source.kind):
        raise InputError(f"is a {source.kind}, and {key} is not", source.path)
    return source


def _examine(project: Project, source: Source) -> tuple[Content, Proposal | None, dict[str, list[str]]]:
    content = source.read()
    if not isinstance(content, Sheet):
        return content, None, {}
    grid = propose_grid(content.first.pixels, source.path.name) if source.is_one_image else None
    return content, grid, {key: frames_asked_for(project, key) for key in project.asset_keys("picture")}


def _font_notices(project: Project, content: Content) -> dict[str, list[str]]:
    if not isinstance(content, Font):
        return {}
    return {key: font_notices(project, key, content) for key in ("", *replaceable_keys(project, "font"))}


async def _import_audio_sprite(window: QWidget, bench: Workbench, sprite: Source, key: str | None) -> bool:
    """Its sounds, or the one that is chosen to replace `key`. False if that is cancelled."""
    sources = await asyncio.to_thread(sounds_of, bench.document.project, sprite)
    sounds = {
        name: await asyncio.to_thread(read_segment, source.path, source.segment or "")
        for name, source in sources.items()
    }
    dialog = AudioSpriteDialog(window, bench, sources, sounds, key)
    if not await answer(dialog):
        return False
    chosen = dialog.chosen()
    changes = {asset_path(name): await bench.art.copy_in(source) for name, source in chosen.items()}
    if bench.document.edit(f"Import {sprite.path.name}", changes):
        bench.notice.emit(f"Imported from {sprite.path.name}: {', '.join(chosen)}.")
    return True


async def _replace(
    bench: Workbench,
    key: str,
    source: Source,
    content: Content,
    keep_size: bool = True,
    chosen: Sequence[str] = (),
    **settings: object,
) -> None:
    asset = await bench.art.copy_in(source, None, **settings)
    project = bench.document.project
    verb = "Replace" if key in project.assets.assets else "Import"
    changes = replacing(project, bench.document.media, key, asset, content, keep_size, chosen)
    if bench.document.edit(f"{verb} {key}", changes):
        bench.notice.emit(f"{key} is now {asset.file}.")


async def _use_as_symbol(bench: Workbench, row: SymbolRow, picture: Picture) -> None:
    document, media = bench.document, bench.document.media
    changes = await asyncio.to_thread(with_picture, document.project, media, row, picture)
    await asyncio.to_thread(media.prepare, changes[asset_path(SYMBOLS)])
    if media is document.media and document.edit(f"Give {row.title} a picture", changes):
        bench.notice.emit(f"{row.title} has its new picture, in every state.")


async def _use_as_effect(
    bench: Workbench, phase: str, source: Source, sheet: Sheet, animation: SpriteAnimation
) -> None:
    asset = await bench.art.copy_in(source)
    project, frames = bench.document.project, animation.frames
    key, first = key_for(project, asset, source.name), sheet.frames[frames[0]] if frames else sheet.first
    layer, changes = add_picture(project, key, phase, (first.width, first.height), *animation)
    changes = {asset_path(key): project.assets.assets.get(key, asset), **changes}
    if bench.document.edit(f"Add {layer}", placed_for(project, phase, layer, changes)):
        bench.selection.select(layer=layer, phase=phase)
        remark = "" if play_row(bench, bench.selection.cue or "") else " It does not play in this round."
        bench.notice.emit(f"Added the clip {layer} to {phase}.{remark}")


async def _use_as_particles(
    bench: Workbench, layer: str, source: Source, frames: list[str], spin: bool, scale: float
) -> None:
    asset = await bench.art.copy_in(source)
    project = bench.document.project
    key = key_for(project, asset, source.name)
    if bench.document.edit(
        f"Use {key} as particles", as_particles(project, layer, key, asset, frames, spin, scale)
    ):
        old = project.presets[project.emitters()[layer]].texture
        others = [name for name, each in bench.document.project.presets.items() if each.texture == old != key]
        remark = f" {old} is still emitted by {', '.join(others[:3])}: replace it in Assets to change all."
        bench.notice.emit(f"{layer} now emits {key}.{remark if others else ''}")
        bench.selection.select_layer(layer)
        if not play_emitter(bench, layer):
            bench.notice.emit(f"{layer} has its new particles, but does not play in this round.")
