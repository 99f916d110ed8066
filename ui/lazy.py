"""Code that is imported when it is first needed, so that the window opens without it."""

import asyncio
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any


@dataclass(frozen=True)
class Lazy:
    """Stands for the class or function called `package.module:name`."""

    name: str

    def __call__(self, *arguments: Any) -> Any:
        return resolve_name(self.name)(*arguments)

    async def load(self) -> None:
        """Import it while the window plays on."""
        await asyncio.to_thread(resolve_name, self.name)
