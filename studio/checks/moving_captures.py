"""The captures of a project's references that can flash."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from studio.art.footage import VIDEO_SUFFIXES
from studio.capture.frames import RenderedFrame
from studio.flashes.hazard import Hazard
from studio.flashes.standards import Standard
from studio.flashes.stretches import Advance
from studio.references.decoded_capture import decode_capture
from studio.references.record import Version
from studio.references.store import capture_path, load_references


class MovingCapture(NamedTuple):
    reference: str
    version: Version

    @property
    def title(self) -> str:
        return f"{self.reference} v{self.version.number}"

    def hazards(self, root: Path, standard: Standard, advance: Advance) -> list[Hazard]:
        from studio.flashes.detector import hazards_in
        from studio.flashes.video import VideoFile

        path, captured = capture_path(root, self.version), self.version.captured
        if not (captured and captured.recipe.kind == "sequence"):
            return VideoFile(path).hazards(standard, lambda _: advance(0))
        sequence = decode_capture(path, captured.recipe.fps)
        height, width = sequence.pixels(0).shape[:2]

        def frames() -> Iterator[tuple[int, RenderedFrame]]:
            for index in range(sequence.frames):
                advance(0)
                yield sequence.edges[index], RenderedFrame(sequence.pixels(index), (0, 0, width, height))

        return hazards_in(frames(), (width, height), standard)


def moving_captures(root: Path) -> list[MovingCapture]:
    """Each reference's approved version and its current one. Screenshots from outside have no pace."""
    found = []
    for reference in load_references(root).references:
        versions = {each.number: each for each in (reference.approved, reference.current) if each}
        found += [MovingCapture(reference.id, each) for each in versions.values() if _moves(each)]
    return found


def _moves(version: Version) -> bool:
    if version.captured:
        return version.captured.recipe.kind != "storyboard"
    return Path(version.file or "").suffix.lower() in (*VIDEO_SUFFIXES, ".gif")
