"""The parts of a cue row in words, for the timing table, spreadsheets and documents."""

from studio.project.cue_parts import WIN_TIERS, Condition
from studio.project.project import Project
from studio.project.timing import CueRow

ALWAYS = "always"


def duration_title(key: str) -> str:
    return spaced(key.removesuffix("_ms"))


def spaced(word: str) -> str:
    return word.replace("_", " ")


def condition_text(when: Condition) -> str:
    words = [*(tier for tier in WIN_TIERS if tier in when.tiers), when.orientation]
    return ", ".join(word for word in words if word) or ALWAYS


def details_text(row: CueRow, project: Project) -> str:
    """Whatever a row does besides acting on its target."""
    if tween := row.tween:
        moves = [
            f"{channel} {'' if change.start is None else f'{change.start:g} '}→ {change.end:g}"
            for channel, change in tween.changes().items()
        ]
        return ", ".join([*moves, f"{tween.duration_ms:g} ms", tween.ease])
    if row.starts_sound:
        parts = [f"gain {row.gain:g}"] * (row.gain != 1)
        fades = {"in": row.fade_in_ms, "out": row.fade_out_ms}
        return ", ".join(parts + [f"fade {way} {ms:g} ms" for way, ms in fades.items() if ms])
    if not row.begins:
        return ""
    layer = project.layout.layers[row.target]
    parts = [layer.picture.asset if layer.picture else layer.preset or ""]
    if (picture := layer.picture) and len(picture.frames) > 1:
        parts += [
            f"{len(picture.frames)} frames at {picture.rate:g} fps",
            "loops" if picture.loop else "once",
        ]
    elif picture:
        parts += picture.frames
    return ", ".join(parts) + (f", on {layer.anchor}" if layer.anchor else "")
