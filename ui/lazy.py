"""Code that is imported when it is first needed, so that the window opens without it."""

import asyncio
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from PySide6 import QtCore, QtGui, QtWidgets

_CLASSES_AT_A_TIME = 25


async def make_qt_classes() -> None:
    """Before any thread imports Qt's names. PySide makes each class on first use, and crashes if two threads
    come to one together."""
    for module in (QtCore, QtGui, QtWidgets):
        for count, name in enumerate(dir(module)):
            getattr(module, name)
            if count % _CLASSES_AT_A_TIME == 0:
                await asyncio.sleep(0)


@dataclass(frozen=True)
class Lazy:
    """Stands for the class or function called `package.module:name`."""

    name: str

    def __call__(self, *arguments: Any) -> Any:
        return resolve_name(self.name)(*arguments)

    async def load(self) -> None:
        """Import it while the window plays on."""
        await asyncio.to_thread(resolve_name, self.name)
