"""Loads all that is slow while the splash plays."""

import asyncio
from importlib import import_module

from studio.particles import precompiling
from ui.lazy import Lazy, make_qt_classes
from ui.smoothness import keep_what_is_loaded
from ui.window.frame import Frame

_COMPILING = "Compiling the particle renderer, which happens only once. Coins will follow."


async def warm_up(window: Frame) -> None:
    keep_what_is_loaded()
    window.bench.transport.seek(window.bench.transport.timeline.start)
    await asyncio.gather(read_media(window), make_qt_classes())
    await window.workspaces.fill()
    window.bench.tasks.start(window.bench.art.run())
    window.bench.transport.speakers.open()
    await _load_kernels(window)
    window.bench.warmed_up.set()
    window.stage.draws_particles = True
    window.stage.refresh()
    keep_what_is_loaded()
    await window.workspaces.load_the_rest()
    keep_what_is_loaded()
    window.bench.tasks.start(window.bench.problems.run())


async def _load_kernels(window: Frame) -> None:
    notice = asyncio.get_running_loop().call_later(
        0 if precompiling.is_compiling() else 3, window.status.say, _COMPILING
    )
    await asyncio.to_thread(import_module, "ui.drawing.emitter_item")
    if precompiling.is_compiling():
        await window.workspaces.load_the_rest()
    while precompiling.is_compiling():
        await asyncio.sleep(0.02)
    await asyncio.to_thread(precompiling.warm_up)
    if window.bench.document.project.asset_keys("skeleton"):
        await asyncio.to_thread(Lazy("studio.particles.raster.layer:warm_up_meshes"))
    notice.cancel()
    if window.status.notice.text() == _COMPILING:
        window.status.say("")


async def read_media(window: Frame) -> None:
    document = window.bench.document
    await asyncio.to_thread(document.media.load_all)
    window.status.show_media_problems()
