"""The parts of a cue row in words, for the timing table, spreadsheets and documents."""

import json
import re
from collections.abc import Container, Mapping

from studio.base.errors import InputError
from studio.base.files import parse_json
from studio.project.clips.clip import Clip
from studio.project.clips.parameters import Argument, read_argument
from studio.project.cue_terms import Condition
from studio.project.project import Project
from studio.project.timing import CueRow

ALWAYS = "always"
_PLAIN = re.compile(r'[^;"\s]+( [^;"\s]+)*')
_ARGUMENT = re.compile(r'([^=;\s]+)\s*=\s*(?:("(?:[^"\\]|\\.)*")\s*|([^;"]*))(?:;\s*|$)')


def duration_title(key: str) -> str:
    return spaced(key.removesuffix("_ms"))


def spaced(word: str) -> str:
    return word.replace("_", " ")


def condition_text(when: Condition) -> str:
    words = [*when.tiers, when.returns, when.orientation]
    return ", ".join(word for word in words if word) or ALWAYS


def details_text(row: CueRow, project: Project) -> str:
    """Whatever a row does besides acting on its target."""
    if row.clip:
        return ", ".join(filter(None, (row.clip, arguments_text(row.arguments))))
    if row.starts_sound:
        parts = [f"gain {row.gain:g}"] * (row.gain != 1)
        fades = {"in": row.fade_in_ms, "out": row.fade_out_ms}
        return ", ".join(parts + [f"fade {way} {ms:g} ms" for way, ms in fades.items() if ms])
    if not row.begins:
        return ""
    layer = project.layout.layers[row.target]
    return (layer.preset or "") + (f", on {layer.anchor}" if layer.anchor else "")


def argument_text(value: Argument) -> str:
    """As `read_argument` takes it."""
    if isinstance(value, str):
        return value
    return ",".join(f"{each:.15g}" for each in (value if isinstance(value, tuple) else (value,)))


def arguments_text(arguments: Mapping[str, Argument]) -> str:
    """Such as `to=balance; title="A; B"`."""
    texts = {key: argument_text(value) for key, value in arguments.items()}
    return "; ".join(
        f"{key}={text if _PLAIN.fullmatch(text) else json.dumps(text, ensure_ascii=False)}"
        for key, text in texts.items()
    )


def read_arguments(text: str, clip: Clip, layers: Container[str]) -> dict[str, Argument]:
    """The reverse of `arguments_text`."""
    arguments, rest = {}, text.strip()
    while rest:
        if not (found := _ARGUMENT.match(rest)):
            raise InputError(f"{rest[:64]!r} should be NAME=VALUE, with ; before the next")
        key, rest = found[1], rest[found.end() :]
        if key not in clip.parameters:
            raise InputError(
                f"the clip has no parameter {key!r}; it has {', '.join(clip.parameters) or 'none'}"
            )
        value = parse_json(found[2], "") if found[2] else found[3].strip()
        try:
            arguments[key] = read_argument(clip.parameters[key].type, value, layers)
        except InputError as error:
            raise InputError(f"{key} {error.cause}") from error
    return arguments
