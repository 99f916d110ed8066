"""What a renderer hands to an encoder."""

from dataclasses import dataclass

from studio.art.picture import Pixels


@dataclass(frozen=True, eq=False)
class RenderedFrame:
    """A view of the renderer's own canvas, good only until it renders again."""

    pixels: Pixels
    changed: tuple[int, int, int, int] | None
    """Left, top, right and bottom (exclusive) of what differs from the frame before, if anything does."""
