"""What a phase's clips say of its length, its loops and its sounds."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from studio.blocks.field_words import ms_text
from studio.project.branches import active_clips
from studio.project.clips.clip import Clip
from studio.project.clips.stretches import counts_in, marks_in, sections_of
from studio.project.clips.timing import COUNTED, END, REACHED, START, TIER_UP, Sound
from studio.project.clips.tracks import FOREVER, TrackName
from studio.project.project import Project

_MOST_LISTED = 4


class ClipWords(NamedTuple):
    played: list[str]
    """Those that fill the phase, whose lengths the timing table gives."""
    lengths: list[str]
    """Of those that its cue rows play."""
    loops: list[str]
    sounds: list[str]


def clip_words(project: Project, phase: str) -> ClipWords:
    spec, roots, words = project.vocabulary.phases[phase], project.timing.roots(), ClipWords([], [], [], [])
    parts = {name: sections_of(project.clips[name], spec.stretch) for name in active_clips(project, phase)}
    for name, sections in parts.items():
        names = (project.clips[name].sections[number].name for number in sections)
        words.played.extend([f"the clip {name} ({', '.join(names)})"] if sections else [])
    for row in project.timing.cues:
        if row.clip and row.begins and roots[row.id].phase == phase and row.clip not in parts:
            parts[row.clip] = range(len(project.clips[row.clip].sections))
            words.lengths.append(f"the clip {row.clip} lasts {length_text(project.clips[row.clip])}")
    for name, sections in parts.items():
        if sections and (loops := loop_text(project.clips[name], sections)):
            words.loops.append(f"the clip {name} {loops}")
        words.sounds.extend(
            f"{each} of the clip {name}" for each in sound_texts(project.clips[name], sections)
        )
    return words


def length_text(clip: Clip) -> str:
    counting = clip.tiers.section if clip.tiers else None
    text = ms_text(round(sum(each.ms for each in clip.sections if each.name != counting), 3))
    return f"{text} and its count through the tiers" if counting else text


def loop_text(clip: Clip, sections: range) -> str:
    looping = [clip.sections[number].name for number in sections if clip.sections[number].fill == "loop"]
    endless = {
        TrackName.of(name).layer: None for name, track in clip.tracks.items() if track.repeat == FOREVER
    }
    endless |= {
        name: None
        for name, each in clip.layers.items()
        if each.picture and each.picture.frames[1:] and each.picture.loop and each.picture.rate
    }
    said = [
        looping and f"loops its section {', '.join(looping)}",
        endless and f"keeps {', '.join(endless)} moving",
    ]
    return " and ".join(str(each) for each in said if each)


def sound_texts(clip: Clip, sections: range) -> Iterator[str]:
    """Those that begin in these sections. A long run of one sound, such as ticking, is told once."""
    sounds, times = [*_beginning_in(clip, sections)], defaultdict[str, list[float]](list)
    for sound in sounds:
        if not (sound.loop or isinstance(sound.at, str)):
            times[sound.key].append(sound.at)
    runs = {key: each for key, each in times.items() if len(each) > _MOST_LISTED}
    for sound in sounds:
        if sound.loop or isinstance(sound.at, str) or sound.key not in runs:
            moment = sound.at if isinstance(sound.at, str) else ms_text(sound.at)
            yield f"{sound.key} {'looped from' if sound.loop else 'at'} {moment}"
    for key, each in runs.items():
        yield f"{key} {len(each)} times, from {ms_text(min(each))} to {ms_text(max(each))}"


def _beginning_in(clip: Clip, sections: range) -> Iterator[Sound]:
    first, end = (sum(each.ms for each in clip.sections[:edge]) for edge in (sections.start, sections.stop))
    for sound in clip.sounds.values() if sections else ():
        at = (
            {START: 0, END: clip.duration_ms}.get(sound.at, sound.at)
            if isinstance(sound.at, str)
            else sound.at
        )
        if not isinstance(at, str):
            begins = first <= at < end or (at == end and sections.stop == len(clip.sections))
        elif at in (TIER_UP, COUNTED) or at.startswith(REACHED):
            begins = counts_in(clip, sections)
        else:
            # A mark that particles make comes whenever they arrive.
            begins = at in marks_in(clip, sections) or at not in marks_in(clip, range(len(clip.sections)))
        if begins:
            yield sound
