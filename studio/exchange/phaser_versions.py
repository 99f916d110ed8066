"""Rewrites a config for another version of Phaser as 3.90 spells it, and tells each change."""

from studio.exchange.draft import Draft
from studio.particles.keys import KEYS, Form, Kind, form_of

_MOVE_TO = ("moveToX", "moveToY")


def modernise(draft: Draft, version_known: bool) -> None:
    config = draft.config
    for key in [key for key, value in config.items() if value is None]:
        draft.remove(key, "left out; it has no value")
    if config.get("tintMode") in (0, 1):
        fills = draft.remove("tintMode", "became tintFill, its name before Phaser 4") == 1
        config.put("tintFill", fills, config.lines["tintMode"])
    whole_ranges = [
        key
        for key, value in config.items()
        if key in KEYS and KEYS[key].kind is Kind.VALUE and form_of(value) is Form.RANDOM_INT
    ]
    to_origin = [key for key in _MOVE_TO if config.get(key) == 0]
    if "on" in config and not version_known:
        draft.made_at = [0, 0]
    if draft.before_3_60 or "on" in config:
        _upgrade(draft, whole_ranges, to_origin)
    elif not version_known:
        for key in whole_ranges:
            draft.tell(
                config.lines[key], f"{key}: gives whole numbers, as since Phaser 3.60; before, any number"
            )
        if len(to_origin) == len(_MOVE_TO):
            draft.tell(
                config.lines["moveToX"],
                "moveToX: 0, 0 pulls to the emitter, as since Phaser 3.60; before, it meant off",
            )


def _upgrade(draft: Draft, ranges: list[str], to_origin: list[str]) -> None:
    config = draft.config
    if "on" in config:
        config.put("emitting", draft.remove("on", "became emitting, its name since 3.60"), config.lines["on"])
    for key in ranges:
        rest = dict(config[key])
        low, high = rest.pop("random")
        why = "random: [a, b] became min and max; since 3.60 it would give only whole numbers"
        draft.change(key, {"min": low, "max": high} | rest, why)
    aims = [key for key in _MOVE_TO if key in config]
    if aims == to_origin:
        for key in aims:
            draft.remove(key, "left out; 0 meant off, and since 3.60 would pull every particle to the origin")
    else:
        for key in _MOVE_TO:
            if key not in config:
                config.put(key, 0, config.lines[aims[0]])
                draft.tell(config.lines[key], f"{key}: set to 0; since 3.60 moveTo needs both keys")
        draft.tell(config.lines[aims[0]], f"{aims[0]}: aimed once before 3.60, and now steers at every frame")
