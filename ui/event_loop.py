"""Runs asyncio on Qt's event loop."""

import asyncio
from collections.abc import Coroutine
from typing import Any

import qasync


def run_on_qt(main: Coroutine[Any, Any, None]) -> None:
    """Until `main` returns, and the tasks that it leaves have been cancelled."""
    qasync.run(_leaving_no_task(main))


async def _leaving_no_task(main: Coroutine[Any, Any, None]) -> None:
    # Afterwards qasync handles Qt's events once more with no loop running. Python 3.14 refuses to step a task
    # then, so that task would never end, and `asyncio.run` would wait for it for ever.
    try:
        await main
    finally:
        while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
