"""What the card game's win and the slot's popups share."""

from studio.base.time import Ticks, from_ms
from studio.project.clips.stretches import Stretch, leaving, sections_of
from studio.timeline.clips.phased import PhasedClip
from studio.timeline.director import Director
from studio.timeline.phases import Draw


def stand(show: Director, clip: PhasedClip, behind: Draw, stretch: Stretch = "whole") -> None:
    """Show a popup until it is dismissed, with a prompt where that takes a press."""
    show.play_clip(clip, behind, stretch, lambda elapsed: show.drawing("press_prompt").looped(elapsed))


def leave_length(show: Director, name: str, stretch: Stretch = "whole") -> Ticks:
    """Of what a popup's clip plays once it is dismissed."""
    clip = show.project.clips[name]
    return from_ms(sum(clip.sections[number].ms for number in leaving(clip, sections_of(clip, stretch))))
