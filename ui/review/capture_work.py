"""What the capture worker does for a reference. It imports none of the window."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from studio.references.record import Reference

if TYPE_CHECKING:
    from studio.references.capturing import Plan


def capture_and_commit(plan: "Plan", progress: Callable[[int, int], None]) -> Reference:
    """In the worker, so that the job counts as running until its record is written."""
    from studio.references.capturing import commit, discard
    from ui.drawing.offscreen import capture_offscreen

    try:
        capture_offscreen(plan.job, lambda done: progress(done, plan.job.frames))
        return commit(plan)
    finally:
        discard(plan)
