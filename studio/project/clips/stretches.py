"""Which of a clip's sections a phase plays, and how they share its length. Artists may name them freely."""

from collections.abc import Mapping
from typing import Literal, TypeAlias, get_args

from studio.base.time import Ticks
from studio.project.clips.clip import Clip
from studio.project.clips.faults import arrival_marks
from studio.project.clips.timing import COUNT

Stretch: TypeAlias = Literal["whole", "before_count", "count", "through_count", "after_count"]
"""The count is the section of the clip's tiers, or else the one named `count`, or else the first."""
STRETCHES: tuple[Stretch, ...] = get_args(Stretch)
HOLD_SECTION = "hold"


def sections_of(clip: Clip, stretch: Stretch) -> range:
    return clip.derived("stretches", None, _stretches, clip)[stretch]


def _stretches(clip: Clip) -> dict[Stretch, range]:
    names = [section.name for section in clip.sections]
    counting = clip.tiers.section if clip.tiers else COUNT
    count = names.index(counting) if counting in names else 0
    return {
        "whole": range(len(names)),
        "before_count": range(count),
        "count": range(count, count + 1),
        "through_count": range(count + 1),
        "after_count": range(count + 1, len(names)),
    }


def elastic(clip: Clip, sections: range) -> int:
    """It takes up the slack: the first that loops, or else `hold` or `count`, or else the longest."""

    def claim(number: int) -> tuple[bool, bool, float]:
        section = clip.sections[number]
        loops = section.fill == "loop"
        return loops, not loops and section.name in (HOLD_SECTION, COUNT), 0 if loops else section.ms

    return max(sections, key=claim)


def leaving(clip: Clip, sections: range) -> range:
    """What a popup plays once it is dismissed: the last section, unless that is the elastic one."""
    leaves = bool(sections) and elastic(clip, sections) != sections[-1]
    return range(sections.stop - leaves, sections.stop)


def shared_out(clip: Clip, sections: range, length: Ticks, own: Mapping[int, Ticks]) -> dict[int, Ticks]:
    """Each keeps its `own` length but for the elastic one. If time is short, the first ones hurry."""
    if not sections:
        return {}
    slack, shares = elastic(clip, sections), {}
    for number in reversed(sections):
        if number != slack:
            shares[number] = min(own[number], length)
            length -= shares[number]
    return shares | {slack: length}


def marks_in(clip: Clip, sections: range) -> list[str]:
    """The sections' own names, and the marks that lie in them. Arrivals may; those of tiers are left out."""
    starts = clip.section_starts()
    first, end = starts[sections.start], starts[sections.stop]
    is_last = bool(sections) and sections.stop == len(clip.sections)
    inside = (name for name, ms in clip.marks.items() if first <= ms < end or (is_last and ms == end))
    return [
        *(clip.sections[number].name for number in sections),
        *inside,
        *(arrival_marks(clip) if sections else ()),
    ]


def counts_in(clip: Clip, sections: range) -> bool:
    return clip.tiers is not None and sections_of(clip, "count").start in sections
