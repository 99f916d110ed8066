"""What people type into a block, as changes to the project."""

import re
from typing import Any, get_args

from studio.base.durations import parse_ms
from studio.base.errors import InputError
from studio.blocks import field_words
from studio.blocks.block import animation_id
from studio.project.branches import active_phases
from studio.project.cue_terms import MAX_MS
from studio.project.edits import ValuePath
from studio.project.project import Project
from studio.project.prose import MAX_TEXT, TODO, one_line
from studio.project.timing import MAX_PASSES, Fallback, Loop

OWN_TREATMENT = "Its own treatment"

_NEVER = {"never", "no", "none", "n/a", "not skippable", "unskippable"}
_AT_ONCE = {"at once", "immediately", "always", "any time"}
_LOOP = re.compile(r"loop ?\(?[x×]? ?(\d{1,9}) ?(?:passes|times|[x×])?\)?")
_FALLBACKS: dict[str, Fallback] = {
    **{text.casefold(): key for key, text in field_words.FALLBACKS.items()},
    **{key: key for key in field_words.FALLBACKS},
    "snap to final state": "snap",
}


def field_change(project: Project, phase: str, key: str, text: str) -> dict[ValuePath, Any]:
    """`key` is a field that can be typed, `comment` or `treatment`. Bad text raises `InputError`."""
    if key == "skippable":
        return skippable_change(phase, text)
    if key == "treatment":
        return animation_change(project, phase, **treatments(project, phase).get(text, {}))
    return animation_change(project, phase, **read_field(project, phase, key, text))


def read_field(project: Project, phase: str, key: str, text: str) -> dict[str, Any]:
    """The values that a field's text stands for."""
    match key:
        case "id":
            return {"id": _read_id(project, phase, text)}
        case "duration":
            return {"budget_ms": read_budget(text)}
        case "loop":
            return _read_loop(text.partition(";")[0])  # The rest is what its clips do.
        case "fallback":
            return {"fallback": _read_fallback(text)}
    return {key: read_prose(text)}


def animation_change(project: Project, phase: str, **values: Any) -> dict[ValuePath, Any]:
    changes: dict[ValuePath, Any] = {
        ("timing", "phases", phase, key): values.pop(key) for key in field_words.BEHAVIOUR if key in values
    }
    if values:
        changes["animations", "phases", phase] = project.animations.of(phase).model_dump() | values
    return changes


def skippable_change(phase: str, text: str) -> dict[ValuePath, Any]:
    word = plain(text)
    after_ms = None if word in _NEVER else 0 if word in _AT_ONCE else _length(word.removeprefix("after "))
    return {("timing", "phases", phase, "skippable_after_ms"): after_ms}


def treatments(project: Project, phase: str) -> dict[str, dict[str, Any]]:
    """Each thing that a state can say of itself, with the values that store it."""
    others = (name for name in active_phases(project) if name != phase)
    return {
        OWN_TREATMENT: {"uses_standard": "", "out_of_scope": False},
        field_words.OUT_OF_SCOPE: {"uses_standard": "", "out_of_scope": True},
        **{
            f"{field_words.STANDARD} {name}": {"uses_standard": name, "out_of_scope": False}
            for name in others
        },
    }


def plain(text: str) -> str:
    """Without the case, spacing, emphasis and full stop that people vary."""
    return one_line(text).lstrip("`*").rstrip("`*. ").casefold()


def read_prose(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise InputError(f"is longer than {MAX_TEXT} characters")
    return "" if plain(text) == TODO.casefold() else one_line(text)


def read_budget(text: str) -> float | None:
    time = plain(text).removeprefix("budget").lstrip(": ")
    return None if time in ("", "none", field_words.NO_BUDGET, TODO.casefold()) else _length(time)


def _read_id(project: Project, phase: str, text: str) -> str:
    for other in project.vocabulary.phases:
        if plain(animation_id(project, other)) == plain(text):
            if other != phase:
                raise InputError(f"{text!r} is the ID of {other}")
            if not project.animations.of(phase).id:
                return ""  # It goes on following the game's code.
    return read_prose(text)


def _read_loop(text: str) -> dict[str, Any]:
    if (word := plain(text)) in get_args(Loop):
        return {"loop": word}
    if (match := _LOOP.fullmatch(word)) and 2 <= int(match[1]) <= MAX_PASSES:
        return {"loop": "loop", "passes": int(match[1])}
    raise InputError(f"{text[:40]!r} is not none, loop (2 to {MAX_PASSES} passes) or until signal")


def _read_fallback(text: str) -> Fallback | None:
    if (word := plain(text)) not in (*_FALLBACKS, "", TODO.casefold()):
        raise InputError(f"{text[:40]!r} is not one of: {'; '.join(field_words.FALLBACKS.values())}")
    return _FALLBACKS.get(word)


def _length(text: str) -> float:
    if (ms := parse_ms(text)) > MAX_MS:
        raise InputError(f"{text!r} is longer than the limit, {field_words.ms_text(MAX_MS)}")
    return ms
