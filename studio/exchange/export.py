"""A preset as strict JSON, or as a JavaScript or TypeScript module that builds and plays its emitter."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from jinja2 import Environment, StrictUndefined

from studio.base.accents import composed
from studio.base.errors import InputError
from studio.base.files import read_text, write_text
from studio.exchange import js_text
from studio.exchange.checksum import is_intact, stamped_json, stamped_module
from studio.exchange.plays import Play, plays_of
from studio.exchange.plays_of_0_1 import FirstPlayReader
from studio.particles.changes import aimed
from studio.particles.cues import played
from studio.particles.keys import setting
from studio.particles.preset import Preset
from studio.project.own_files import refuse_own
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS
from studio.project.storage import file_text
from studio.timeline.spots import resolve_spots

Language: TypeAlias = Literal["json", "js", "ts"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


class EditedFileError(InputError):
    """The file that an export would replace may hold someone's work."""


def language_of(path: Path) -> Language:
    for language in LANGUAGES:
        if path.suffix.lower() == f".{language}":
            return language
    raise InputError("should end in .json, .js or .ts", path)


def write_preset(root: Path, project: Project, name: str, output: Path, replace: bool = False) -> None:
    text = export_preset(project, name, language := language_of(output))
    refuse_own(root, project, output)
    if not replace and output.is_file() and not _is_untouched(project, composed(name), output):
        raise EditedFileError(
            "has been edited by hand, or was not exported by this version of Winstage", output
        )
    write_text(output, stamped_json(text) if language == "json" else text)


def _is_untouched(project: Project, name: str, output: Path) -> bool:
    """A file with no checksum counts only if it has today's values, since other ones may have been typed."""
    with suppress(InputError, ValueError, RecursionError):
        text, language = read_text(output), language_of(output)
        if not text.strip() or is_intact(text):
            return True
        if not any(mark in text for mark in ('"place":', " place: ")):  # Winstage 0.1 exported none.
            unplaced = project.presets[name].model_copy(update={"place": "spill"})
            project = replace(project, presets={**project.presets, name: unplaced})
        if language == "json":
            return bool(json.loads(text) == json.loads(file_text(_exported(project, name))))
        plays = plays_of(project, name, FirstPlayReader)
        return text.strip() == _module(project, name, language, plays, signals=False).strip()
    return False


def export_preset(project: Project, name: str, language: Language, remarks: Sequence[str] = ()) -> str:
    """`remarks` open a module as comments. Strict JSON has no place for them."""
    if (name := composed(name)) not in project.presets:
        raise InputError(
            f"there is no preset {name!r}; the project has {', '.join(project.presets) or 'none'}"
        )
    if language == "json":
        return file_text(_exported(project, name))
    return stamped_module(_module(project, name, language, plays_of(project, name), remarks))


def _exported(project: Project, name: str) -> Preset:
    """Format 2 changed nothing in a preset, and a game's scripts may check the number."""
    return project.presets[name].model_copy(update={"format": 1})


def _module(
    project: Project,
    name: str,
    language: Language,
    plays: Sequence[Play],
    remarks: Sequence[str] = (),
    signals: bool = True,
) -> str:
    preset = _exported(project, name)
    environment = Environment(
        trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined
    )
    environment.filters |= {
        "literal": js_text.literal,
        "comment": js_text.comment,
        "key": js_text.property_name,
    }
    template = environment.from_string((files("studio.exchange") / "module.jinja").read_text("utf-8"))
    actions, targets = played(preset, stop_step=0)[1], _targets(project, preset, plays)
    return template.render(
        remarks=remarks,
        name=name,
        game=project.settings.name,
        preset=preset,
        data={key: value for key, value in preset.model_dump(mode="json").items() if value not in ([], "")}
        | {"texture": preset.texture},
        overrides=[*_overrides(preset), *(["...moveTo,"] if targets else [])],
        opening=[action for action in actions if action.call != "stop"],
        stops=actions[-1].call == "stop",
        cues=[(play, _cue(play, signals, targets.get(play.layer))) for play in plays],
        flies=bool(targets),
        signals=signals,
        awaited=[
            moment
            for moment, ends in plays[0].ends_after_signal.items()
            if ends.keys() - plays[0].ends.keys()
        ],
        ts=language == "ts",
        typed=lambda annotation: annotation if language == "ts" else "",
    )


def _overrides(preset: Preset) -> list[str]:
    """The lines that turn the preset's config into the one that is played, alike in Phaser 3 and 4."""
    config, kept = preset.config, played(preset, None)[0].config
    lines = [f"{key}: {js_text.literal(setting({}, key))}," for key in config if key not in kept]
    lines.append("emitting: false,")
    if preset.anims and "anim" in config:
        forms: dict[type, str] = {
            str: "animKey(preset.config.anim)",
            list: "preset.config.anim.map(animKey)",
            dict: "{ ...preset.config.anim, anims: preset.config.anim.anims.map(animKey) }",
        }
        lines.append(f"anim: {forms[type(config['anim'])]},")
    if config.get("tintFill"):
        lines.append("tintMode: 1, // Phaser 4's spelling of tintFill")
    if 0 < setting(config, "maxParticles") < setting(config, "reserve"):
        lines.append("reserve: 0, // Above maxParticles, Phaser 3 ignores it and Phaser 4 never emits")
    return lines


def _targets(project: Project, preset: Preset, plays: Sequence[Play]) -> dict[str, dict[str, Any]]:
    """Each layer's `moveTo` keys by orientation, if any of the layers flies to another."""
    flying = {name: layer.fly_to for name, layer in project.layout.layers.items() if layer.fly_to}
    if not any(play.layer in flying for play in plays):
        return {}
    spots = {each: resolve_spots(project.layout, each) for each in ORIENTATIONS}
    return {
        play.layer: {
            each: aimed(preset.config, at[play.layer].towards(at[flying[play.layer]]))
            if play.layer in flying
            else {}
            for each, at in spots.items()
        }
        for play in plays
    }


def _cue(play: Play, signals: bool, targets: dict[str, Any] | None) -> dict[str, Any]:
    def times(ends: dict[str, float]) -> dict[str, float | None]:
        return {f"{verb}Ms": ends.get(verb) for verb in ("stop", "hide")}

    after_signal = {moment: times(ends) for moment, ends in play.ends_after_signal.items()}
    places = {each: {"x": spot.x, "y": spot.y, "scale": spot.scale} for each, spot in play.spots.items()}
    for each, keys in (targets or {}).items():
        places[each]["moveTo"] = keys
    return {
        "layer": play.layer,
        "depth": play.spots["landscape"].depth,
        **places,
        "delayMs": play.delay_ms,
        **times(play.ends),
        "afterSkip": times(play.ends_after_skip),
        **({"afterSignal": after_signal} if signals else {}),
    }
