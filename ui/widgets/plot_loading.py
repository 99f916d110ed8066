"""pyqtgraph is slow to load, so plots wait until the window is up, and it loads on another thread."""

import asyncio
from importlib import import_module

from ui.workbench import Workbench


async def plots_loaded(bench: Workbench) -> None:
    await bench.warmed_up.wait()
    await asyncio.to_thread(import_module, "pyqtgraph")
