"""Neighbouring emitters of one sheet are drawn in one pass, which skips whatever one hides of another."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from PySide6.QtCore import QRectF


class Batch:
    def __init__(self, places: Sequence[int], items: Sequence[Any]) -> None:
        from studio.particles.raster.layer import Rasteriser

        self.places = places
        self.members = [*map(id, items)]
        self.rasteriser = Rasteriser()
        self.rasteriser.place_together([item.rasteriser for item in items])
        self.is_wanted = self.is_due = True

    def begin(self, painted: range) -> None:
        """Picking paints one node at a time, and then each item draws only itself."""
        self.is_wanted = self.is_due = self.places[0] in painted and self.places[-1] in painted


def batched(emitters: Mapping[int, Any]) -> tuple[list[Batch], QRectF]:
    """Of emitters' items by their places in the scene.

    The area is that of those whose company has changed, since their colours then round otherwise.
    """
    batches, changed = [], QRectF()
    runs = groupby(enumerate(emitters), lambda each: (emitters[each[1]].batches_on, each[1] - each[0]))
    for (sheet, _), run in runs:
        places, batch = [place for _, place in run], None
        items = [emitters[place] for place in places]
        if sheet and len(items) > 1:
            batches.append(batch := Batch(places, items))
        for item in items:
            if (item.batch and item.batch.members) != (batch and batch.members):
                changed |= item.sceneBoundingRect()
            item.batch = batch
    return batches, changed
