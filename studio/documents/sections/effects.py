"""What a developer builds from: the emitters, the order of depth and the sound keys."""

from collections.abc import Iterator
from itertools import chain, groupby
from typing import Any

from studio.blocks.cue_phrases import cue_phrases
from studio.documents.model import Heading, Item, Paragraph, Table
from studio.exchange.js_text import literal
from studio.particles.fields import COMMON, FOLDED
from studio.particles.keys import KEYS
from studio.project.branches import active_phases
from studio.project.project import Project
from studio.project.prose import one_line
from studio.project.settings import ORIENTATIONS
from studio.timeline.spots import resolve_spots

_EFFECTS = {field.key: field.about for field in chain(COMMON, *FOLDED.values())} | {
    "anims": "The frame animations that it plays."
}


def emitters(project: Project) -> Iterator[Item]:
    if not project.emitters():
        yield Paragraph("This game has no emitter.")
    spots = {orientation: resolve_spots(project.layout, orientation) for orientation in ORIENTATIONS}
    for name, preset_name in project.emitters().items():
        layer, preset = project.layout.layers[name], project.presets[preset_name]
        extras = {key: value for key in ("anims", "gravity_wells") if (value := getattr(preset, key))}
        values = {"texture": preset.texture, **preset.config, **extras}
        places = []
        for orientation in ORIENTATIONS:
            spot, offset = spots[orientation][name], layer.placement(orientation)
            anchored = f"{layer.anchor} + ({offset.x:g}, {offset.y:g})" if layer.anchor else "the stage"
            places.append((orientation, f"({spot.x:g}, {spot.y:g})", anchored, f"{spot.scale:g}"))
        yield Heading(name)
        yield Paragraph(f"Plays the preset {preset_name}, at depth {layer.depth}. {preset.about}")
        yield Table(
            ("Parameter", "Value", "Effect"),
            [(key, _value(key, value), _EFFECTS.get(key, "")) for key, value in values.items()],
        )
        yield Table(("Orientation", "Position", "Placed from", "Scale"), places)


def _value(key: str, value: Any) -> str:
    unit = KEYS[key].unit if key in KEYS else ""
    text = one_line(literal(value, key=key))
    if isinstance(value, dict) and value.keys() == {"min", "max"}:
        text = f"min {literal(value['min'], key=key)} / max {literal(value['max'], key=key)}"
    return f"{text} {unit}".replace(" °", "°").strip()


def depths(project: Project) -> Iterator[Item]:
    layers, emitting = project.layout.layers, project.emitters()
    ordered = sorted(layers, key=lambda name: layers[name].depth)
    yield Paragraph("From back to front.")
    yield Table(
        ("Object", "Depth"),
        [
            (", ".join(name + " (emitter)" * (name in emitting) for name in names), str(depth))
            for depth, names in groupby(ordered, lambda name: layers[name].depth)
        ],
    )


def sound_keys(project: Project) -> Iterator[Item]:
    phrases, assets = cue_phrases(project), project.assets.assets
    rows = [
        (
            row.target,
            f"{phase}: {project.vocabulary.phases[phase].about}",
            phrase.removeprefix(f"{row.target} "),
        )
        for phase in active_phases(project)
        for row, phrase in phrases.get(phase, ())
        if row.subject == "sound"
    ]
    if not rows:
        yield Paragraph("This game plays no sound.")
        return
    yield Paragraph("A sound on a moment that recurs, such as a launch or a landing, plays each time.")
    yield Table(("Key", "Trigger", "Timing"), rows)
    keys = sorted({key for key, _, _ in rows})
    yield Table(("Key", "File", "Status"), [(key, assets[key].file, assets[key].status) for key in keys])
