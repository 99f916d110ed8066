"""From dropped skeletons to an edit of the project, and finding the runtime that poses them."""

import asyncio
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from PySide6.QtWidgets import QWidget

from studio.pairing.stills import with_new_stills
from studio.pairing.symbol_clips import paired
from studio.project.asset_files import Source
from studio.project.assets import Asset
from studio.project.edits import Changes, edited
from studio.project.intake.asset_changes import asset_path
from studio.project.intake.asset_keys import keyed
from studio.skeletons.files import read_skeleton
from studio.skeletons.rig import Rig
from studio.skeletons.runtimes import LICENCE, adopt, sandbox_for
from ui.dialogs import answer, choose, folder_to_use
from ui.panels.assets.skeleton_dialog import SkeletonDialog
from ui.workbench import Workbench

_SHOW = "Show the Game's Folder…"


async def find_runtime(window: QWidget, bench: Workbench, version: str) -> bool:
    question = (
        f"Winstage has no Spine code. It poses skeletons with the Spine {version} runtime of your own game."
    )
    detail = f"Show it the game's folder, once `npm install` has been run there. {LICENCE}"
    if await choose(window, question, detail, [_SHOW], "Cancel") != _SHOW:
        return False
    if not (folder := await folder_to_use(window, "Choose your game's folder", Path.home())):
        return False
    await asyncio.to_thread(adopt, folder, bench.document.root, version)
    bench.notice.emit(f"Skeletons of Spine {version} are now posed with your game's runtime.")
    return True


async def read_rigs(window: QWidget, bench: Workbench, sources: dict[str, Source]) -> dict[str, Rig]:
    """Ready to draw, and each with its facts. None if the user has no runtime to show."""
    versions = await asyncio.to_thread(lambda: {read_skeleton(each.path)[1] for each in sources.values()})
    for version in sorted(versions):
        if not (await asyncio.to_thread(sandbox_for, version) or await find_runtime(window, bench, version)):
            return {}
    bench.notice.emit("Reading the skeletons…")
    try:
        rigs = {key: await asyncio.to_thread(_tried, source) for key, source in sources.items()}
        await asyncio.to_thread(lambda: import_module("studio.particles.raster.layer").warm_up_meshes())
    finally:
        bench.notice.emit("")
    return rigs


async def import_skeletons(
    window: QWidget, bench: Workbench, sources: Sequence[Source], key: str | None = None
) -> bool:
    """`key` is the asset that the one source replaces. False if the user gave up."""
    document = bench.document
    named = {key: sources[0]} if key else keyed(document.project, sources)
    if not (rigs := await read_rigs(window, bench, named)):
        return False
    pairings = []
    if not key:
        if not await answer(dialog := SkeletonDialog(window, document.project, rigs)):
            return False
        pairings = dialog.chosen()
    assets = await copied_in(bench, named, rigs)
    project = document.project
    changes = {**assets, **paired(edited(project, assets), pairings)}
    changes = {**await asyncio.to_thread(with_new_stills, project, document.root, changes, named)}
    for asset in (each for each in changes.values() if isinstance(each, Asset) and not each.facts):
        await asyncio.to_thread(document.media.prepare, asset)
    what = next(iter(named)) if len(named) == 1 else f"{len(named)} skeletons"
    if document.edit(f"Import {what}", changes):
        symbols = ", ".join(dict.fromkeys(each.symbol for each in pairings))
        use = f"Symbols: {symbols}." if symbols else "Add it to a clip in Animate."
        bench.notice.emit(f"Imported {what}. {use}")
    return True


async def copied_in(bench: Workbench, sources: dict[str, Source], rigs: dict[str, Rig]) -> Changes:
    return {
        asset_path(key): await bench.art.copy_in(each, facts=rigs[key].facts) for key, each in sources.items()
    }


def _tried(source: Source) -> Rig:
    rig = source.read()
    assert isinstance(rig, Rig)
    _ = rig.facts
    return rig
