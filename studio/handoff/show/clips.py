"""A clip as the runtime plays it: each orientation's values chosen, and each name looked up."""

from collections.abc import Container, Iterable, Iterator

from studio.base.easing import resolve
from studio.base.time import from_ms
from studio.handoff.show.needs import Need, hidden_layers, layer_needs, makes_marks, mask_of
from studio.handoff.show.skeletons import ride_data
from studio.handoff.show.values import Data, ease_data, fields_of, present, value_data
from studio.project.clips.clip import Clip
from studio.project.clips.layers import ClipLayer, Mask, OwnLayer
from studio.project.clips.properties import EMITTER_SETTING, PROPERTIES, property_of, rest_value
from studio.project.clips.stretches import elastic
from studio.project.clips.timing import ARRIVE, COUNTED, DONE, END, REACHED, START, TIER_UP
from studio.project.clips.tracks import Track, TrackName
from studio.timeline.clips.run import EACH_TIER, FIRST_TIER

# The runtime reads these by their numbers.
_SLOTS = (
    *("x", "y", "scale", "scale_x", "scale_y", "angle", "alpha", "pivot_x", "pivot_y", "flip_x", "flip_y"),
    *("tint", "visible", "width", "height", "size", "color", "roll"),
)
_FIRST_OF_CONTENT = _SLOTS.index("width")
_DECIDE_ARRIVALS = ("frequency", "quantity", "lifespan", "timeScale")
_WANTED = {"money": "whole minor units, 0 or more", "number": "a number", "place": "a place"}
_WHITE = 0xFFFFFF


def clip_data(clip: Clip, lacking: Container[Need], events: list[str]) -> Data:
    """Whatever needs something that is `lacking` is left out of it."""
    names, tiers = [each.name for each in clip.sections], clip.tiers
    layers, portrait = (list(_layers(clip, lacking, events, upright)) for upright in (False, True))
    return present(
        about=clip.about,
        parameters={
            name: fields_of(own, "type", "sample", "about") | {"wanted": _WANTED.get(own.type, "text")}
            for name, own in clip.parameters.items()
        },
        section_names={name: name for name in (*names, *((FIRST_TIER, EACH_TIER) if tiers else ()))},
        looping=next((number for number, each in enumerate(clip.sections) if each.fill == "loop"), -1),
        halved=sum(from_ms(each.ms) for each in clip.sections) // 2 if clip.fast else None,
        sections=[fields_of(each, "name", "ms") | {"loops": each.fill == "loop"} for each in clip.sections],
        skip_to=names.index(clip.skip_to) if clip.skip_to else len(names),
        elastic=elastic(clip, range(len(names))),
        fast=clip.fast,
        tiers=tiers
        and fields_of(tiers, "amount", "bet")
        | present(
            section=names.index(tiers.section),
            legs=[*map(from_ms, (tiers.first_ms, tiers.each_ms, tiers.landing_ms))],
            ease=resolve(tiers.ease),
        ),
        marks=[*clip.marks.items()],
        sounds=[
            fields_of(each, "key", "at", "until", "gain", "loop", "fade_out_ms") | {"id": name}
            for name, each in clip.sounds.items()
            if Need("sound", each.key) not in lacking
        ],
        layers=layers,
        portrait=None if portrait == layers else portrait,
        draws=clip.draws,
    )


def mark_names(clip: Clip, tiers: Iterable[str], events: Iterable[str]) -> Iterator[str]:
    """All that can come, whatever the amount."""
    yield from (START, *(each.name for each in clip.sections), *clip.marks)
    if clip.tiers:
        yield from (*(REACHED + name for name in tiers), TIER_UP, COUNTED)
    for name, layer in clip.layers.items():
        if layer.flies:
            yield from (name + ARRIVE, name + DONE)
    yield from (*events, END)


def _layers(clip: Clip, lacking: Container[Need], events: list[str], portrait: bool) -> Iterator[Data]:
    numbers = {name: number for number, name in enumerate(clip.back_to_front())}
    hidden, blends = hidden_layers(clip), dict[str | None, str]()
    tracks: dict[str, dict[str, dict[str, Track]]] = {}
    for text, track in clip.tracks.items():
        own = TrackName.of(text)
        tracks.setdefault(own.layer, {}).setdefault(own.property, {})[own.mark] = track
    moving = set[str | None]()
    for name in numbers:
        layer, keyed = clip.layers[name], tracks.get(name, {})
        if keyed or layer.parent in moving:
            moving.add(name)
        blend = blends[name] = layer.blend or blends.get(layer.parent, "")
        mask = mask_of(layer, portrait)
        lacks_mask = bool(mask and mask.asset and Need("picture", mask.asset) in lacking)
        is_whole = not any(need in lacking for need in layer_needs(layer))
        yield present(
            name=name,
            parent=numbers.get(layer.parent or ""),
            hidden=name in hidden or lacks_mask or None,
            blend="" if blend == "normal" and not layer.emitter else blend,
            rest=[_rest(layer, each, portrait) for each in _SLOTS],
            channels=[_channel(name, layer, *each, portrait) for each in keyed.items()],
            moves=name in moving,
            ride=ride_data(clip, name, numbers),
            zooms="scale" not in keyed,
            content_changes=_content_changes(clip, layer, keyed),
            mask=None if mask is None or lacks_mask or name in hidden else _mask(mask),
            **{field: getattr(layer, field) for field in ("on", "depth", "drives")},
            **(
                _content(layer, numbers, events, portrait)
                if is_whole and (makes_marks(layer) or name not in hidden)
                else {}
            ),
        )


def _content_changes(clip: Clip, layer: ClipLayer, keyed: Iterable[str]) -> bool:
    picture, text = layer.picture, layer.text
    return bool(
        any(name in _SLOTS[_FIRST_OF_CONTENT:] or PROPERTIES[name].type == "words" for name in keyed)
        or (picture and picture.frames)
        or (text and text.rolls_with)
        or (clip.tiers and (picture or text))
    )


def _mask(mask: Mask) -> Data:
    art = present(kind="art", key=mask.asset, fit=mask.fit, border=0, blur=0)
    return fields_of(mask, "x", "y", "frame") | present(
        width=value_data(mask.width),
        height=value_data(mask.height),
        still=art if mask.asset else present(kind="fill", color=_WHITE, radius=0),
    )


def _rest(layer: ClipLayer, name: str, portrait: bool) -> object:
    if name in _SLOTS[_FIRST_OF_CONTENT:] and not property_of(layer, name):
        return 0
    value = rest_value(layer, name, portrait)
    return 0 if value is None else value_data(value, PROPERTIES[name].type)


def _content(layer: ClipLayer, numbers: dict[str, int], events: list[str], portrait: bool) -> Data:
    if picture := layer.picture:
        return present(
            picture=fields_of(picture, "asset", "frames", "rate", "loop"),
            still={"kind": "art"} | fields_of(picture, "fit", "border", "blur"),
            words=_rest(layer, "frame", portrait),
            is_body=layer.is_a_symbols_body,
        )
    if text := layer.text:
        pill = text.backing
        return present(
            text=present(
                max_width=value_data(text.max_width),
                roll_from=value_data(text.roll_from),
                rolls_with=numbers.get(text.rolls_with or ""),
            ),
            still={"kind": "label"} | fields_of(text, "font", "bold"),
            words=_rest(layer, "words", portrait),
            backing=pill
            and fields_of(pill, "alpha", "per_character", "padding", "height")
            | {"still": present(kind="fill", color=value_data(pill.color, "colour"))},
        )
    if solid := layer.solid:
        covers = solid.width is None
        return present(
            solid={"covers": covers}, still=present(kind="fill", radius=0 if covers else solid.radius)
        )
    if skeleton := layer.skeleton:
        plays = [fields_of(each, *type(each).model_fields) for each in skeleton.plays]
        return {"skeleton": present(key=skeleton.asset, skin=skeleton.skin, plays=plays, marks=events)}
    if emitter := layer.emitter:
        target = emitter.fly_to
        flight = (
            present(fly_to_own=numbers[target.layer])
            if isinstance(target, OwnLayer)
            else present(fly_to=value_data(target, "place"))
        )
        return {"emitter": {"preset": emitter.preset, "flies": layer.flies} | flight}
    return {}


def _channel(layer_name: str, layer: ClipLayer, name: str, tracks: dict[str, Track], portrait: bool) -> Data:
    own, plain = PROPERTIES[name], tracks.get("") if len(tracks) == 1 else None
    setting = name.removeprefix(EMITTER_SETTING) if name.startswith(EMITTER_SETTING) else ""
    return present(
        name=name,
        salt=f"{layer_name}.{name}",
        setting=setting,
        decides_arrivals=setting in _DECIDE_ARRIVALS or None,
        keeps_to_keys=bool(plain and not plain.shake),
        is_plain=bool(plain and not (plain.shake or plain.repeat or plain.yoyo)),
        slot=_SLOTS.index(name) if name in _SLOTS else -1,
        type=own.type,
        joining=own.joining,
        limits=own.limits,
        rest=_rest(layer, name, portrait),
        tracks=[_track(layer, name, mark, tracks[mark], portrait) for mark in sorted(tracks)],
    )


def _track(layer: ClipLayer, name: str, mark: str, track: Track, portrait: bool) -> Data:
    own, keys = PROPERTIES[name], (portrait and track.portrait) or track.keys
    differs = portrait and name in layer.portrait and own.joining != "replace"
    is_carried = differs and keys is track.keys and not (mark or track.shake)
    return fields_of(track, "repeat", "yoyo", "snap") | present(
        mark=mark,
        cycles=bool(track.repeat or track.yoyo),
        times=[key.ms for key in keys],
        values=[value_data(key.value, own.type) for key in keys],
        eases=[] if own.type in ("flag", "words") else [ease_data(key) for key in keys],
        bends=[key.bend for key in keys] if own.type == "place" else None,
        shake=track.shake and fields_of(track.shake, "rate_hz", "wave"),
        usual=_rest(layer, name, False) if is_carried else None,
    )
