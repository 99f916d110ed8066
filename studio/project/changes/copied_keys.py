"""Keys on their way to another time, layer or clip."""

from collections.abc import Collection, Iterable

from pydantic import Field

from studio.base.errors import InputError
from studio.base.model import SparseModel, validate
from studio.project.changes.keys import KeyEdit, KeyRef, by_track, keys_of, merged, times_of, with_keys
from studio.project.clips.clip import Clip
from studio.project.clips.faults import has_mark
from studio.project.clips.parameters import Bound, Parameter, mentioned
from studio.project.clips.properties import property_of
from studio.project.clips.tracks import Key, Track, TrackName
from studio.project.cue_terms import Duration
from studio.project.edits import Edits
from studio.project.project import Project
from studio.project.settings import Orientation


class CopiedKeys(SparseModel):
    """Times are from the first key. The parameters and marks that they need come along."""

    tracks: dict[str, Track]
    parameters: dict[str, Parameter] = Field(default_factory=dict)
    marks: dict[str, Duration] = Field(default_factory=dict)


def copy_keys(clip: Clip, keys: Collection[KeyRef], orientation: Orientation = "landscape") -> CopiedKeys:
    first, chosen, tracks = min(times_of(clip, keys, orientation), default=0), by_track(keys), {}
    for name in (each for each in clip.tracks if each in chosen):
        own = keys_of(clip.tracks[name], orientation)
        taken = tuple(
            own[index].model_copy(update={"ms": own[index].ms - first}) for index in sorted(chosen[name])
        )
        tracks[name] = clip.tracks[name].model_copy(update={"keys": taken, "portrait": ()})
    named = {each for track in tracks.values() for key in track.keys for each in _parameters_of(key)}
    marks = {TrackName.of(name).mark for name in tracks}
    return CopiedKeys(
        tracks=tracks,
        parameters={name: each for name, each in clip.parameters.items() if name in named},
        marks={name: ms for name, ms in clip.marks.items() if name in marks},
    )


def paste_keys(
    project: Project,
    clip: str,
    copied: CopiedKeys,
    at_ms: float,
    orientation: Orientation = "landscape",
    layers: Collection[str] = (),
) -> KeyEdit:
    """One layer's keys go to each of `layers`. Otherwise keys go to the layers with their own layers' names.

    Raises `InputError` if there is no place for any of them.
    """
    found, now = project.clips[clip], set[KeyRef]()
    changes: Edits = {}
    sources = {TrackName.of(name).layer for name in copied.tracks}
    for text, track in copied.tracks.items():
        name = TrackName.of(text)
        coming = [validate(Key, dict(key) | {"ms": round(key.ms + at_ms, 3)}) for key in track.keys]
        for layer in layers if layers and len(sources) == 1 else [name.layer]:
            if layer not in found.layers or not property_of(found.layers[layer], name.property):
                continue
            goal = str(name._replace(layer=layer))
            staying = keys_of(found.tracks[goal], orientation) if goal in found.tracks else ()
            together, places = merged(staying, coming)
            changes |= with_keys(project, clip, goal, together, orientation, dict(iter(track)))
            now.update((goal, index) for index in places)
            if name.mark in copied.marks and not has_mark(found, name.mark):
                changes["clips", clip, "marks", name.mark] = copied.marks[name.mark]
    if not now:
        raise InputError(
            f"No layer here can take keys of {', '.join([*copied.tracks][:3])}: select one that can"
        )
    for parameter in copied.parameters.keys() - found.parameters.keys():
        changes["clips", clip, "parameters", parameter] = copied.parameters[parameter]
    return KeyEdit(changes, now)


def _parameters_of(key: Key) -> Iterable[str]:
    if isinstance(key.value, Bound):
        return [key.value.parameter]
    return mentioned(key.value) if isinstance(key.value, str) else []
