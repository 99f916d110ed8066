"""The frames that have been decoded lately, within a limit of memory."""

import asyncio
from collections.abc import Collection, Sequence
from typing import TypeAlias

from studio.art.picture import Pixels
from studio.references.decoded_capture import DecodedCapture

Key: TypeAlias = tuple[DecodedCapture, int]

KEPT_BYTES = 320 * 2**20


class Decoded(dict[Key, Pixels]):
    """The oldest first."""

    def holds(self, keys: Sequence[Key]) -> bool:
        return all(key in self for key in keys)

    async def decode(self, keys: Sequence[Key]) -> None:
        """One frame of each capture, side by side. Only one call at a time."""
        lacking = [key for key in keys if key not in self]
        found = await asyncio.gather(
            *(asyncio.to_thread(capture.pixels, frame) for capture, frame in lacking)
        )
        self.update(zip(lacking, found, strict=True))

    def trim(self, needed: Collection[Key]) -> None:
        excess = sum(pixels.nbytes for pixels in self.values()) - KEPT_BYTES
        for key in [key for key in self if key not in needed]:
            if excess > 0:
                excess -= self.pop(key).nbytes
