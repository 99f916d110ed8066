"""How the parts of a clip can contradict one another. Each fault names its track or layer."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Protocol

from studio.project.clips.layers import ClipLayer, Mask, OwnLayer
from studio.project.clips.parameters import Bound, Parameter, mentioned
from studio.project.clips.properties import (
    EMITTER_SETTING,
    PROPERTIES,
    WITHOUT_A_FIELD,
    Property,
    property_of,
)
from studio.project.clips.skeletons import event_mark
from studio.project.clips.timing import (
    ARRIVE,
    COUNT,
    COUNTED,
    DONE,
    END,
    REACHED,
    START,
    TIER,
    TIER_UP,
    Section,
    Sound,
    Tiers,
)
from studio.project.clips.tracks import Key, Track, TrackName

Faults = Iterator[tuple[str, str]]
MAX_NESTING = 32

BINDABLE = {
    "number": ("number", "money"),
    "flag": ("number", "money", "text", "symbol"),
    "colour": ("text",),
    "words": ("text", "symbol"),
    "place": ("place",),
}


class Parts(Protocol):
    @property
    def parameters(self) -> Mapping[str, Parameter]: ...
    @property
    def sections(self) -> Sequence[Section]: ...
    @property
    def skip_to(self) -> str | None: ...
    @property
    def tiers(self) -> Tiers | None: ...
    @property
    def marks(self) -> Mapping[str, float]: ...
    @property
    def sounds(self) -> Mapping[str, Sound]: ...
    @property
    def layers(self) -> Mapping[str, ClipLayer]: ...
    @property
    def tracks(self) -> Mapping[str, Track]: ...


def arrival_marks(clip: Parts) -> dict[str, str]:
    """Each with the flying emitter whose particles make it."""
    return {name + end: name for name, layer in clip.layers.items() if layer.flies for end in (ARRIVE, DONE)}


def own_marks(clip: Parts) -> list[str]:
    """Those to offer: all but its start, its end and the project's tiers."""
    counting = (TIER_UP, COUNTED) if clip.tiers else ()
    return [*counting, *arrival_marks(clip), *clip.marks, *(section.name for section in clip.sections)]


def marks_used(clip: Parts) -> list[str]:
    """By its sounds and its tracks."""
    moments = [each for sound in clip.sounds.values() for each in (sound.at, sound.until)]
    moments += (TrackName.of(track).mark for track in clip.tracks)
    return [*dict.fromkeys(each for each in moments if each and isinstance(each, str))]


def has_mark(clip: Parts, mark: str) -> bool:
    return is_own_mark(clip, mark) or is_event_mark(clip, mark)


def is_event_mark(clip: Parts, mark: str) -> bool:
    """The skeleton's file names its events, so any is taken on trust."""
    skeletons = (name for name, layer in clip.layers.items() if layer.skeleton)
    return any(mark.startswith(event_mark(name, "")) for name in skeletons) and not is_own_mark(clip, mark)


def is_own_mark(clip: Parts, mark: str) -> bool:
    """The project names the tiers, so any `reached_` mark is taken on trust."""
    if mark in (START, END, *clip.marks, *(section.name for section in clip.sections)):
        return True
    if mark.endswith((ARRIVE, DONE)) and mark in arrival_marks(clip):
        return True
    return clip.tiers is not None and (mark in (TIER_UP, COUNTED) or mark.startswith(REACHED))


def faults(clip: Parts) -> Faults:
    """The first of each layer and track. One is looked at again only if it or the clip's outline is new."""
    yield from _of_timing(clip)
    outline = _shared(_outline(clip))
    for name, layer in clip.layers.items():
        if cause := layer.derived("fault", (name, outline), next, _of_layer(clip, name, layer), ""):
            yield f"layers.{name}", cause
    for name, track in clip.tracks.items():
        if cause := track.derived(
            "fault", (name, outline), next, _of_track(clip, TrackName.of(name), track), ""
        ):
            yield f"tracks.{name}", cause


def _outline(clip: Parts) -> Hashable:
    """All that the rules for a layer or a track read of the rest of the clip."""
    return (
        tuple((name, each.type) for name, each in clip.parameters.items()),
        (*clip.marks, *(each.name for each in clip.sections), clip.tiers is None),
        tuple(
            (name, layer.parent, layer.kind, layer.emitter, _carries(layer))
            for name, layer in clip.layers.items()
        ),
    )


def _carries(layer: ClipLayer) -> tuple[bool, bool]:
    """Whether its children are masked, and whether they ride."""
    return bool(layer.mask or "mask" in layer.portrait), bool(layer.seat)


@lru_cache(maxsize=64)
def _shared(outline: Hashable) -> Hashable:
    """Equal outlines become one object, which compares at once."""
    return outline


def _of_timing(clip: Parts) -> Faults:
    names = [section.name for section in clip.sections]
    if len({*names, *clip.marks, START, END}) < len(names) + len(clip.marks) + 2:
        yield "sections", "each section and mark needs a name of its own, and neither start nor end"
    for mark, name in arrival_marks(clip).items():
        if mark in names or mark in clip.marks:
            yield f"layers.{name}", f"its arrivals make the mark {mark!r}, and that name is taken"
    if clip.skip_to not in (None, *names):
        yield "skip_to", f"there is no section {clip.skip_to!r}"
    if tiers := clip.tiers:
        if tiers.section not in names:
            yield "tiers", f"there is no section {tiers.section!r}"
        for name in (tiers.amount, tiers.bet):
            if name not in clip.parameters or clip.parameters[name].type != "money":
                yield "tiers", f"there is no money parameter {name!r}"
    for name, sound in clip.sounds.items():
        for moment in (sound.at, sound.until):
            if isinstance(moment, str) and not has_mark(clip, moment):
                yield f"sounds.{name}", f"there is no mark {moment!r}"


def _of_layer(clip: Parts, name: str, layer: ClipLayer) -> Iterator[str]:
    lineage, parent = [name], layer.parent
    while parent is not None:
        if parent not in clip.layers or clip.layers[parent].kind == "stage":
            yield f"its parent {parent!r} is not one of the clip's own layers"
        if parent in lineage or len(lineage) > MAX_NESTING:
            yield f"its parents go round in a circle, or are more than {MAX_NESTING} deep"
        lineage.append(parent)
        parent = clip.layers[parent].parent
    for holder in filter(None, (layer, layer.picture, layer.text, layer.solid, layer.mask)):
        for field, value in holder:
            if isinstance(value, Bound):
                yield from _of_binding(clip, value, "flag" if field == "visible" else "number")
            elif field in PROPERTIES and PROPERTIES[field].type == "number" and value is not None:
                yield from (f"{field} {cause}" for cause in _of_value(clip, PROPERTIES[field], value))
    yield from _of_flight(clip, layer)
    yield from _of_skeleton(clip, [clip.layers[each] for each in lineage])
    picture = layer.picture
    for words in (layer.press, *((picture.asset, picture.frame, *picture.frames) if picture else ())):
        yield from _of_words(clip, words)
    yield from _of_words(clip, layer.text.words if layer.text else "")
    for mask in (layer.mask, layer.portrait.get("mask")):
        yield from _of_words(clip, mask.frame if isinstance(mask, Mask) else "")
    for field, value in layer.portrait.items():
        if field == "mask" and isinstance(value, Mask):
            continue
        if (own := property_of(layer, field)) is None or field in WITHOUT_A_FIELD:
            yield f"portrait: a {layer.kind} has no {field!r}"
        else:
            yield from (f"portrait: {field} {cause}" for cause in _of_value(clip, own, value))


def _of_flight(clip: Parts, layer: ClipLayer) -> Iterator[str]:
    target = layer.emitter.fly_to if layer.emitter else None
    if isinstance(target, Bound):
        yield from (f"fly_to {cause}" for cause in _of_binding(clip, target, "place"))
    elif isinstance(target, OwnLayer) and (
        target.layer not in clip.layers or clip.layers[target.layer].kind == "stage"
    ):
        yield f"it flies to {target.layer!r}, which is not one of the clip's own layers"
    name = layer.text.rolls_with if layer.text else None
    if name and not (name in clip.layers and clip.layers[name].flies):
        yield f"it rolls up with {name!r}, which is not an emitter that flies to a place"


def _of_skeleton(clip: Parts, lineage: list[ClipLayer]) -> Iterator[str]:
    layer, (masks, seats) = lineage[0], zip(*map(_carries, lineage), strict=True)
    if layer.seat and not (lineage[1:] and lineage[1].kind == "skeleton"):
        yield f"it rides on the {layer.seat.kind} {layer.seat.name!r}, and its parent is no skeleton"
    if sum(seats) > 1:
        yield "it cannot ride on a skeleton that itself rides on another"
    if layer.flies and any(seats):
        yield "an emitter that flies to a place cannot ride on a skeleton"
    if (skeleton := layer.skeleton) is None:
        return
    if any(masks):
        yield "Spine's plug-ins cannot show a skeleton through a mask; use a clipping attachment in Spine"
    for words in (skeleton.skin, *(play.animation for play in skeleton.plays)):
        yield from _of_words(clip, words)
    for mark in (play.at for play in skeleton.plays if isinstance(play.at, str)):
        if not is_own_mark(clip, mark) or mark in arrival_marks(clip):
            yield f"an animation starts on a section, a tier or a mark of the clip, and {mark!r} is none"


def _of_track(clip: Parts, name: TrackName, track: Track) -> Iterator[str]:
    if (layer := clip.layers.get(name.layer)) is None:
        yield f"there is no layer {name.layer!r}"
    elif (own := property_of(layer, name.property)) is None:
        known = ", ".join(key for key, each in PROPERTIES.items() if layer.kind in each.kinds)
        yield f"a {layer.kind} has no {name.property!r}; it has {known}"
    else:
        if name.mark and not has_mark(clip, name.mark):
            yield f"there is no mark {name.mark!r}"
        decides_arrivals = layer.flies and name.property.startswith(("emitting", EMITTER_SETTING))
        if decides_arrivals and name.mark in arrival_marks(clip):
            yield "an emitter that flies to a place cannot be changed by arrivals"
        if track.shake and own.type != "number":
            yield "only a number can shake"
        for keys in (track.keys, track.portrait):
            for key in keys:
                if not (key.value is None and key is keys[0] and layer.kind == "stage" and keys[1:]):
                    yield from _of_key(clip, own, key)


def _of_key(clip: Parts, own: Property, key: Key) -> Iterator[str]:
    return (f"the key at {key.ms:g} ms {cause}" for cause in _of_value(clip, own, key.value))


def _of_value(clip: Parts, own: Property, value: object) -> Iterator[str]:
    if isinstance(value, Bound):
        yield from _of_binding(clip, value, own.type)
    elif own.type == "number":
        low, high = own.limits
        if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
            yield f"should be a number from {low:g} to {high:g}"
    elif own.type == "flag" and not isinstance(value, bool):
        yield "should be true or false"
    elif own.type == "colour" and not (isinstance(value, str) and re.fullmatch("#[0-9a-fA-F]{6}", value)):
        yield "should be a colour, such as #ffcc00"
    elif own.type == "place" and not isinstance(value, str | tuple):
        yield "should be a place: x and y, or a stage layer's name"
    elif own.type == "words":
        yield from _of_words(clip, value) if isinstance(value, str) else ["should be text"]


def _of_binding(clip: Parts, bound: Bound, wanted: str) -> Iterator[str]:
    if bound.parameter not in clip.parameters:
        yield f"names {bound.parameter!r}, which is not a parameter"
    elif (kind := clip.parameters[bound.parameter].type) not in BINDABLE[wanted]:
        yield f"needs a {wanted}, and {bound.parameter!r} is {kind}"


def _of_words(clip: Parts, words: str) -> Iterator[str]:
    for name in mentioned(words):
        if name not in clip.parameters and not (clip.tiers and name in (COUNT, TIER)):
            yield f"mentions {{{name}}}, which is not a parameter"
