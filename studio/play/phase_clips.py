"""The clips that the flow puts on the stage in one playing of a phase, found by looking at the stage."""

from studio.base.time import Ticks
from studio.play.played_scenarios import Showing
from studio.timeline.clips.drawing import Drawing
from studio.timeline.clips.phased import PhasedClip

_LOOKS = 6


def filling(showing: Showing) -> PhasedClip | None:
    """The clip that fills the phase or a part of it, as a popup does."""
    _, timeline, phase = showing
    return next(
        (each for each in timeline.flow_clips if each.start < phase.end and each.end > phase.start), None
    )


def entering(showing: Showing) -> list[Drawing]:
    """One of each clip that was not there before the phase, unless it fills it or a cue row plays it."""
    _, timeline, phase = showing
    others = {each.run.name for each in (filling(showing), *timeline.clips) if each}

    def seen_at(time: Ticks) -> dict[tuple[str, Ticks, float], Drawing]:
        # A symbol on a turning reel is the same one wherever it is on that reel.
        drawings = (each.drawing for each in timeline.drawings_at(time))
        return {(each.run.name, each.run.length, each.run.at.x): each for each in drawings}

    before = seen_at(phase.start - 1) if phase.start > timeline.start else {}
    length, found = min(phase.end, timeline.end) - phase.start, dict[str, Drawing]()
    for look in range(_LOOKS):
        for key, drawing in seen_at(phase.start + (length - 1) * look // (_LOOKS - 1)).items():
            if key not in before and drawing.run.name not in others:
                found.setdefault(drawing.run.name, drawing)
    return list(found.values())
