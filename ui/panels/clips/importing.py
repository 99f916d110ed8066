"""Files that are dropped while a clip is open become part of it."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QWidget

from studio.art.grid import propose_grid
from studio.art.picture import Sheet
from studio.project.asset_files import Content, Source
from studio.project.changes.new_layers import animation_layer, picture_layer, sequences, text_layer
from studio.project.edits import Changes
from studio.project.intake.asset_changes import asset_path, key_for
from studio.project.intake.asset_keys import keyed
from studio.project.intake.sources import sources_among
from studio.project.names import unused_name
from ui.panels.assets.importing import import_files
from ui.panels.assets.skeleton_import import copied_in, import_skeletons, read_rigs
from ui.panels.clips.layer_actions import LayerActions
from ui.workbench import Workbench


async def receive_art(window: QWidget, bench: Workbench, paths: Sequence[Path]) -> None:
    await (import_as_layers if bench.clip_editing.on_show else import_files)(window, bench, paths)


async def import_as_layers(window: QWidget, bench: Workbench, paths: Sequence[Path]) -> None:
    """A picture, a font or one skeleton becomes a layer, and a sound plays at the playhead."""
    document, editing, does = bench.document, bench.clip_editing, LayerActions(bench)
    sources = await asyncio.to_thread(sources_among, paths)
    if (skeletons := [each for each in sources if each.kind == "skeleton"])[1:]:
        await import_skeletons(window, bench, skeletons)
    elif skeletons and (rigs := await read_rigs(window, bench, named := keyed(document.project, skeletons))):
        ((key, rig),) = rigs.items()
        does.add_skeleton(key, rig.facts, await copied_in(bench, named, rigs))
    for found in (each for each in sources if each not in skeletons):
        if found.is_audio_sprite:
            await import_files(window, bench, [found.path])
            continue
        source, content = await asyncio.to_thread(_read, found)
        asset = await bench.art.copy_in(source)
        key = key_for(document.project, asset, source.name)
        needs: Changes = {asset_path(key): document.project.assets.assets.get(key, asset)}
        if isinstance(content, Sheet):
            runs = list(sequences(content).values())
            does.add(
                key, animation_layer(key, content, runs[0]) if runs else picture_layer(key, content), needs
            )
        elif source.kind == "font":
            does.add(key, text_layer(key), needs)
        elif editing.name and (clip := editing.clip):
            path = ("clips", editing.name, "sounds", unused_name(key, clip.sounds))
            if document.edit(f"Add {key}", {**needs, path: {"key": key, "at": round(editing.key_ms)}}):
                editing.select()
                bench.notice.emit(f"{key} plays at the playhead. It is under Sounds, in Properties.")


def _read(source: Source) -> tuple[Source, Content]:
    """An image that is plainly a grid of frames is cut up."""
    content = source.read()
    if isinstance(content, Sheet) and source.is_one_image:
        grid = propose_grid(content.first.pixels, source.path.name)
        if grid.likely:
            content = (source := replace(source, grid=grid.size)).read()
    return source, content
