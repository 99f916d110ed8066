"""Setting, moving, easing and removing a clip's keys, as changes for `edited`.

In portrait, an edit goes to a track's own keys for portrait if it has any, and otherwise to those that both
orientations share.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from studio.base.model import validate
from studio.project.clips.clip import Clip
from studio.project.clips.parameters import Bound
from studio.project.clips.properties import property_of, rest_value
from studio.project.clips.tracks import Bezier, Key, Track, TrackName
from studio.project.cue_terms import MAX_MS
from studio.project.edits import ABSENT, Changes, Edits
from studio.project.project import Project, file_of
from studio.project.settings import Orientation

KeyRef: TypeAlias = tuple[str, int]
"""A track's name, and a position among `keys_of` it."""
SAME_MS = 0.5
"""Keys that are nearer than this are at one time."""
_DIGITS = 3


class KeyEdit(NamedTuple):
    changes: Changes
    keys: set[KeyRef]
    """Where the keys that were moved or made will be."""


def keys_of(track: Track, orientation: Orientation) -> tuple[Key, ...]:
    return (orientation == "portrait" and track.portrait) or track.keys


def key_at(clip: Clip, track: str, ms: float, orientation: Orientation) -> int | None:
    keys = keys_of(clip.tracks[track], orientation) if track in clip.tracks else ()
    return next((index for index in range(len(keys))[::-1] if abs(keys[index].ms - ms) < SAME_MS), None)


def by_track(keys: Iterable[KeyRef]) -> dict[str, set[int]]:
    grouped: dict[str, set[int]] = {}
    for track, index in keys:
        grouped.setdefault(track, set()).add(index)
    return grouped


def times_of(clip: Clip, keys: Iterable[KeyRef], orientation: Orientation) -> list[float]:
    return [keys_of(clip.tracks[track], orientation)[index].ms for track, index in keys]


def followed(keys: Iterable[KeyRef], before: Clip, after: Clip, orientation: Orientation) -> set[KeyRef]:
    """Where those keys are after any edit. If some of a track's have gone, its new ones stand for them."""
    now: set[KeyRef] = set()
    for track, chosen in by_track(keys).items():
        if track in before.tracks and track in after.tracks:
            old, new = ([*map(id, keys_of(clip.tracks[track], orientation))] for clip in (before, after))
            wanted = {each for index, each in enumerate(old) if index in chosen}
            if {*old}.isdisjoint(new) and len(old) == len(new):
                wanted = {each for index, each in enumerate(new) if index in chosen}
            elif not wanted <= {*new}:
                wanted |= {*new} - {*old}
            now.update((track, index) for index, each in enumerate(new) if each in wanted)
    return now


def idle_value(project: Project, clip: str, track: str, orientation: Orientation = "landscape") -> Any:
    """What a key of that track holds to leave the layer as it is."""
    name, found = TrackName.of(track), project.clips[clip]
    own = property_of(layer := found.layers[name.layer], name.property)
    if track in found.tracks and found.tracks[track].shake:
        return 0
    if own and name.mark and own.joining != "replace":
        return int(own.joining == "multiply")
    if name.property == "place":
        size = project.settings.stage(orientation)
        return layer.on or (size.width / 2, size.height / 2)
    return rest_value(layer, name.property)


def set_key(
    project: Project, clip: str, track: str, ms: float, value: Any, orientation: Orientation = "landscape"
) -> Changes:
    """So that the track gives `value` at `ms` in that orientation. A key that is there keeps its ease."""
    found = project.clips[clip]
    keys = list(keys_of(found.tracks[track], orientation)) if track in found.tracks else []
    value = stored_value(found, track, value, orientation)
    if (index := key_at(found, track, ms, orientation)) is None:
        keys.append(_key(clip, track, {"ms": round(ms, _DIGITS), "value": value}))
    else:
        keys[index] = _key(clip, track, dict(keys[index]) | {"value": value})
    return with_keys(project, clip, track, sorted(keys, key=attrgetter("ms")), orientation)


def change_keys(
    project: Project, clip: str, keys: Iterable[KeyRef], orientation: Orientation, **fields: Any
) -> Changes:
    """Any of a key's fields but its time."""
    changes: Edits = {}
    for track, chosen in by_track(keys).items():
        changed = [
            _key(clip, track, dict(key) | fields) if index in chosen else key
            for index, key in enumerate(keys_of(project.clips[clip].tracks[track], orientation))
        ]
        changes |= with_keys(project, clip, track, changed, orientation)
    return changes


def set_ease(
    project: Project,
    clip: str,
    keys: Iterable[KeyRef],
    ease: str | Bezier,
    orientation: Orientation = "landscape",
) -> Changes:
    """Of the way to each key."""
    return change_keys(project, clip, keys, orientation, ease=ease, overshoot=None)


def remove_keys(
    project: Project, clip: str, keys: Iterable[KeyRef], orientation: Orientation = "landscape"
) -> Changes:
    """A track goes with its last key."""
    changes: Edits = {}
    for track, chosen in by_track(keys).items():
        own = keys_of(project.clips[clip].tracks[track], orientation)
        left = [key for index, key in enumerate(own) if index not in chosen]
        changes |= with_keys(project, clip, track, left, orientation)
    return changes


def move_keys(
    project: Project,
    clip: str,
    keys: Iterable[KeyRef],
    by_ms: float,
    orientation: Orientation = "landscape",
    values: Mapping[KeyRef, float] | None = None,
) -> KeyEdit:
    """They keep their distances, so the first stops them all at 0. Some may get new `values` as they go."""
    times = times_of(project.clips[clip], keys := list(keys), orientation) or [0]
    by_ms = min(max(by_ms, -min(times)), MAX_MS - max(times))
    return _retimed(project, clip, keys, lambda ms: ms + by_ms, orientation, values or {})


def stretch_keys(
    project: Project,
    clip: str,
    keys: Iterable[KeyRef],
    about_ms: float,
    factor: float,
    orientation: Orientation = "landscape",
) -> KeyEdit:
    return _retimed(project, clip, keys, lambda ms: about_ms + (ms - about_ms) * factor, orientation, {})


def merged(staying: Iterable[Key], coming: Sequence[Key]) -> tuple[list[Key], list[int]]:
    """In order, and where those that came are. Each takes the place of a key that was at its time."""
    taken: dict[int, list[float]] = {}
    for key in coming:
        taken.setdefault(int(key.ms), []).append(key.ms)

    def is_free(ms: float) -> bool:
        return not any(
            abs(ms - each) < SAME_MS for step in (-1, 0, 1) for each in taken.get(int(ms) + step, ())
        )

    marked = [(key, False) for key in staying if is_free(key.ms)] + [(key, True) for key in coming]
    marked.sort(key=lambda each: each[0].ms)
    return [key for key, _ in marked], [index for index, (_, came) in enumerate(marked) if came]


def with_keys(
    project: Project,
    clip: str,
    track: str,
    keys: Sequence[Key],
    orientation: Orientation,
    options: Mapping[str, Any] | None = None,
) -> Edits:
    """`options` are those of a track that has yet to be made."""
    found, path = project.clips[clip], ("clips", clip, "tracks", track)
    old = found.tracks.get(track)
    fields = dict(iter(old)) if old else dict(options or {})
    if old and old.portrait and orientation == "landscape" and not keys:
        # The keys for portrait would go with the track.
        keys = [_key(clip, track, {"ms": 0, "value": idle_value(project, clip, track)})]
    # Only a first key, with more after it, can stand for wherever a stage layer is.
    keys = [
        _key(clip, track, dict(key) | {"value": idle_value(project, clip, track)})
        if key.value is None and (index or len(keys) == 1)
        else key
        for index, key in enumerate(keys)
    ]
    fields["portrait" if old and old.portrait and orientation == "portrait" else "keys"] = keys
    return {path: fields if fields["keys"] else ABSENT}


def stored_value(clip: Clip, track: str, shown: Any, orientation: Orientation) -> Any:
    """The reverse of `shown_value`."""
    times, plus = _carrying(clip, track, orientation)
    return (
        round((shown - plus) / times, 9) if (times, plus) != (1, 0) and times and _is_number(shown) else shown
    )


def shown_value(clip: Clip, track: str, stored: Any, orientation: Orientation) -> Any:
    """In portrait, shared keys go along with the layer's rest there."""
    times, plus = _carrying(clip, track, orientation)
    return round(stored * times + plus, 9) if (times, plus) != (1, 0) and _is_number(stored) else stored


def _carrying(clip: Clip, track: str, orientation: Orientation) -> tuple[float, float]:
    name, found = TrackName.of(track), clip.tracks.get(track)
    layer = clip.layers.get(name.layer)
    if not layer or orientation != "portrait" or name.mark or name.property not in layer.portrait:
        return 1, 0
    own = property_of(layer, name.property)
    if not own or own.joining == "replace" or (found and (found.portrait or found.shake)):
        return 1, 0
    usual, there = (_sampled(clip, rest_value(layer, name.property, each)) for each in (False, True))
    if own.joining == "add":
        return 1, there - usual
    return there / usual if usual else 1, 0


def _sampled(clip: Clip, value: Any) -> Any:
    if isinstance(value, Bound):
        sample = clip.parameters[value.parameter].sample
        return sample * value.times + value.plus if isinstance(sample, int | float) else sample
    return value or 0


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _key(clip: str, track: str, fields: Mapping[str, Any]) -> Key:
    return validate(Key, fields, file_of("clips", clip), f"tracks.{track}")


def _retimed(
    project: Project,
    clip: str,
    keys: Iterable[KeyRef],
    new_time: Callable[[float], float],
    orientation: Orientation,
    values: Mapping[KeyRef, float],
) -> KeyEdit:
    changes: Edits = {}
    now: set[KeyRef] = set()
    for track, chosen in by_track(keys).items():
        own, moved = keys_of(project.clips[clip].tracks[track], orientation), []
        for index in sorted(chosen):
            ms = float(min(max(round(new_time(own[index].ms), _DIGITS), 0), MAX_MS))
            value = values.get((track, index), own[index].value)
            moved.append(own[index].model_copy(update={"ms": ms, "value": value}))
        together, places = merged((key for index, key in enumerate(own) if index not in chosen), moved)
        changes |= with_keys(project, clip, track, together, orientation)
        now.update((track, index) for index in places)
    return KeyEdit(changes, now)
