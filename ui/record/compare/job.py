"""What the worker process does for a comparison. It imports none of the window."""

from collections.abc import Callable
from pathlib import Path

from studio.references.history import Comparison
from studio.references.record import Version


def compare_and_keep(
    root: Path,
    ref_id: str,
    version: Version,
    video: Path,
    tolerance_ms: float,
    by: str,
    progress: Callable[[int, int], None],
) -> Comparison:
    from studio.build_comparison.comparing import compare_build, keep
    from studio.build_comparison.video_places import remember_place
    from ui.drawing.renderer import StageRenderer

    result = compare_build(root, version, video, tolerance_ms, StageRenderer, progress)
    progress(1, 1)  # The last chance to cancel.
    remember_place(result, video)
    return keep(root, ref_id, version, result, by)
