"""Adding, renaming, copying, moving and removing a clip's layers, as changes for `edited`."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from studio.base.errors import InputError
from studio.project.changes.clips import rows_after_mark
from studio.project.clips.clip import Clip
from studio.project.clips.faults import is_event_mark, marks_used
from studio.project.clips.layers import ClipLayer, OwnLayer, Target
from studio.project.clips.skeletons import event_mark
from studio.project.clips.timing import ARRIVE, DONE
from studio.project.clips.tracks import Track, TrackName
from studio.project.edits import Changes
from studio.project.names import unused_name
from studio.project.project import Project


class LayerEdit(NamedTuple):
    changes: Changes
    layers: list[str]
    """Those that it makes."""


def lineage(clip: Clip, name: str) -> list[str]:
    """The layer, its parent, that one's parent, and so on."""
    names = [name]
    while parent := clip.layers[names[-1]].parent:
        names.append(parent)
    return names


def family(clip: Clip, names: Collection[str]) -> list[str]:
    """The layers and all that is in them, from back to front."""
    return [name for name in clip.back_to_front() if any(each in names for each in lineage(clip, name))]


def outermost(clip: Clip, names: Collection[str]) -> list[str]:
    """Those that are not within another of them, from back to front."""
    chosen = (name for name in clip.back_to_front() if name in names)
    return [name for name in chosen if not any(each in names for each in lineage(clip, name)[1:])]


def is_locked(clip: Clip, name: str) -> bool:
    return any(clip.layers[each].locked for each in lineage(clip, name))


def add_layer(
    project: Project, clip: str, wanted: str, fields: Mapping[str, Any], beside: str | None = None
) -> LayerEdit:
    """In front of `beside`, or within it if that is a group. With none, in front of all."""
    layers = project.clips[clip].layers
    name, parent = unused_name(wanted, layers), None
    if beside and layers[beside].kind == "group":
        parent, beside = beside, None
    elif beside:
        parent = layers[beside].parent
    new = {name: {**fields, "parent": None if "drives" in fields else parent}}
    return LayerEdit(_with(clip, _inserted(layers, new, beside)), [name])


def rename_layer(project: Project, clip: str, name: str, new_name: str) -> Changes:
    found = project.clips[clip]
    if new_name != name and new_name in found.layers:
        raise InputError(f"there is a layer called {new_name!r} already")
    marks = _made_marks(found, {name: new_name}, project.event_marks(found))
    changes = dict(_with(clip, *renamed(found, {each: each for each in found.layers} | {name: new_name})))
    for old, new in marks.items():
        changes |= rows_after_mark(project, clip, old, new)
    for key, sound in found.sounds.items():
        moments = {"at": sound.at, "until": sound.until}
        changes |= {
            ("clips", clip, "sounds", key, field): marks[at] for field, at in moments.items() if at in marks
        }
    return changes


def renamed(clip: Clip, names: Mapping[str, str]) -> tuple[dict[str, ClipLayer], dict[str, Track]]:
    """The layers that `names` lists, and their tracks, under those names."""
    layers = {names[name]: _linked(layer, names) for name, layer in clip.layers.items() if name in names}
    marks, tracks = _made_marks(clip, names), {}
    for text, track in clip.tracks.items():
        if (name := TrackName.of(text)).layer in names:
            tracks[str(TrackName(names[name.layer], name.property, marks.get(name.mark, name.mark)))] = track
    return layers, tracks


def _made_marks(clip: Clip, names: Mapping[str, str], events: Iterable[str] = ()) -> dict[Any, str]:
    """The new name of each mark that one of these makes. Events are those that the clip uses, and these."""
    flying = (name for name in names if clip.layers[name].flies)
    marks = {name + end: names[name] + end for name in flying for end in (ARRIVE, DONE)}
    for mark in (*events, *marks_used(clip)) if clip.skeletons() else ():
        makers = (name for name in clip.skeletons() if mark.startswith(event_mark(name, "")))
        if is_event_mark(clip, mark) and (maker := max(makers, key=len)) in names:
            marks[mark] = names[maker] + mark.removeprefix(maker)
    return marks


def _linked(layer: ClipLayer, names: Mapping[str, str]) -> ClipLayer:
    """With these new names for the layers that it names."""
    if layer.parent in names:
        layer = layer.model_copy(update={"parent": names[layer.parent or ""]})
    if layer.text and layer.text.rolls_with in names:
        return _with_content(layer, rolls_with=names[layer.text.rolls_with or ""])
    if layer.emitter and isinstance(target := layer.emitter.fly_to, OwnLayer) and target.layer in names:
        return _with_content(layer, fly_to=OwnLayer(layer=names[target.layer]))
    return layer


def _with_content(layer: ClipLayer, **fields: Any) -> ClipLayer:
    return layer.model_copy(update={layer.kind: getattr(layer, layer.kind).model_copy(update=fields)})


def free_names(wanted: Iterable[str], taken: Iterable[str]) -> dict[str, str]:
    names, used = dict[str, str](), list(taken)
    for name in wanted:
        names[name] = unused_name(name, [*used, *names.values()])
    return names


def remove_layers(project: Project, clip: str, names: Collection[str]) -> Changes:
    found = project.clips[clip]
    leaving = set(family(found, names))
    layers, tracks = renamed(found, {name: name for name in found.layers if name not in leaving})
    for name, layer in layers.items():
        if layer.emitter and isinstance(target := layer.emitter.fly_to, OwnLayer) and target.layer in leaving:
            layers[name] = _with_content(layer, fly_to=None)
    return _without_lost_arrivals(project, clip, layers, tracks)


def set_flight(project: Project, clip: str, name: str, target: Target | None) -> Changes:
    found = project.clips[clip]
    layers = found.layers | {name: _with_content(found.layers[name], fly_to=target)}
    return _without_lost_arrivals(project, clip, layers, found.tracks)


def _without_lost_arrivals(
    project: Project, clip: str, layers: dict[str, ClipLayer], tracks: Mapping[str, Track]
) -> Changes:
    """What hung on the marks of an emitter that no longer flies, or of a lost skeleton, goes too."""
    found = project.clips[clip]
    grounded = {name: name for name in found.layers if not (name in layers and layers[name].flies)}
    silent = {name: name for name in grounded if not (name in layers and layers[name].skeleton)}
    lost = _made_marks(found, silent, project.event_marks(found))
    for name, layer in layers.items():
        if layer.text and layer.text.rolls_with in grounded:
            layers[name] = _with_content(layer, rolls_with=None)
    changes = dict(
        _with(
            clip, layers, {text: each for text, each in tracks.items() if TrackName.of(text).mark not in lost}
        )
    )
    changes["clips", clip, "sounds"] = {
        key: dict(sound) | {"until": None} if sound.until in lost else sound
        for key, sound in found.sounds.items()
        if sound.at not in lost
    }
    for mark in lost:
        changes |= rows_after_mark(project, clip, mark, None)
    return changes


def duplicate_layers(project: Project, clip: str, names: Collection[str]) -> LayerEdit:
    """Each copy is in front of its original, and has its keys."""
    found = project.clips[clip]
    new_names = free_names(family(found, names), found.layers)
    copies, tracks = renamed(found, new_names)
    layers = {}
    for name, layer in found.layers.items():
        layers[name] = layer
        if name in new_names:
            layers[new_names[name]] = copies[new_names[name]]
    made = [new_names[name] for name in outermost(found, names)]
    return LayerEdit(_with(clip, layers, found.tracks | tracks), made)


def group_layers(project: Project, clip: str, names: Collection[str]) -> LayerEdit:
    """The group takes the place of the foremost."""
    found = project.clips[clip]
    members = [name for name in outermost(found, names) if found.layers[name].kind != "stage"]
    if len(parents := {found.layers[name].parent for name in members}) != 1:
        raise InputError("layers can be grouped if they have one parent, and are not stage layers")
    if len(seats := {found.layers[name].seat for name in members}) != 1:
        raise InputError("layers can be grouped if they ride on the same bone or slot")
    group = unused_name("group", found.layers)
    layers = _inserted(found.layers, {group: ClipLayer(parent=parents.pop(), seat=seats.pop())}, members[-1])
    return LayerEdit(_with(clip, layers | {name: _under(layers[name], group) for name in members}), [group])


def move_layers(
    project: Project, clip: str, names: Collection[str], parent: str | None, behind: str | None
) -> Changes:
    """Into `parent`, and there just behind the layer `behind`, or with none in front of all."""
    found = project.clips[clip]
    moving = outermost(found, names)
    if parent and any(name in moving for name in lineage(found, parent)):
        raise InputError("a layer cannot go into itself")
    if parent and any(found.layers[name].kind == "stage" for name in (parent, *moving)):
        raise InputError("a stage layer has no parent in the clip, and no children")
    order = list(found.layers)
    place = order.index(behind) if behind else len(order)
    before, after = ([name for name in part if name not in moving] for part in (order[:place], order[place:]))
    layers = found.layers | {name: _under(found.layers[name], parent) for name in moving}
    return _with(clip, {name: layers[name] for name in (*before, *moving, *after)})


def _under(layer: ClipLayer, parent: str | None) -> ClipLayer:
    return layer if layer.parent == parent else layer.model_copy(update={"parent": parent, "seat": None})


def _inserted(layers: Mapping[str, Any], new: Mapping[str, Any], after: str | None) -> dict[str, Any]:
    items = list(layers.items())
    place = list(layers).index(after) + 1 if after else len(items)
    return dict([*items[:place], *new.items(), *items[place:]])


def _with(clip: str, layers: Mapping[str, Any], tracks: Mapping[str, Track] | None = None) -> Changes:
    parts = {"layers": layers} if tracks is None else {"layers": layers, "tracks": tracks}
    return {("clips", clip, part): dict(content) for part, content in parts.items()}
