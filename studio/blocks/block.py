"""One animation comment block for each phase: what was typed, with all that the project knows filled in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from studio.base.time import Ticks, to_ms
from studio.blocks import wording
from studio.blocks.asset_uses import phase_assets
from studio.blocks.cue_notes import cue_notes
from studio.play.showings import showings
from studio.project.animations import TODO, Animation, is_open
from studio.project.branches import active_phases
from studio.project.project import Project
from studio.project.timing import CueRow
from studio.references.summary import ReferenceSummary, placeholder_id

MISSING = "missing"


class Field(NamedTuple):
    key: str
    label: str
    text: str
    """All of it, as a document shows it."""
    filled: str
    """The part of `text` that comes from the project. It is all of it where nothing can be typed."""


class Span(NamedTuple):
    least: Ticks
    most: Ticks


@dataclass(frozen=True)
class Block:
    phase: str
    about: str
    animation: Animation
    """What is stored, with `uses_standard` and `out_of_scope`."""
    fields: tuple[Field, ...]
    duration: Span | None
    """Over all the scenarios. None if none shows it, or if the player or the server ends it."""
    assets: dict[str, str]
    """Each asset's status, or `MISSING`."""
    references: tuple[ReferenceSummary, ...]

    def __getitem__(self, key: str) -> Field:
        return next(field for field in self.fields if field.key == key)

    @property
    def over_budget_ms(self) -> int:
        """By how much its longest playing, to the millisecond, exceeds the budget. 0 if it does not."""
        if self.duration is None or self.animation.budget_ms is None:
            return 0
        return max(round(to_ms(self.duration.most) - self.animation.budget_ms), 0)

    @property
    def note(self) -> str:
        """Why it needs no treatment of its own, if it needs none."""
        return wording.note_text(self.animation)

    @property
    def open_fields(self) -> list[Field]:
        """Those that still hold a `[GAME TODO]`. A block with a `note` has none."""
        return [] if self.note else [field for field in self.fields if is_open(field.text)]


def blocks(project: Project, references: Sequence[ReferenceSummary] = ()) -> list[Block]:
    """For the phases that the game has on, in the order of the flow."""
    notes = cue_notes(project.timing)
    return [_block(project, phase, notes.get(phase, []), references) for phase in active_phases(project)]


def animation_id(project: Project, phase: str) -> str:
    made = f"ANIM-{project.settings.game_code}-{phase.upper()}"
    return project.animations.of(phase).id or made


def _block(
    project: Project, phase: str, cues: list[tuple[CueRow, str]], references: Sequence[ReferenceSummary]
) -> Block:
    spec, animation = project.vocabulary.phases[phase], project.animations.of(phase)
    own = tuple(reference for reference in references if reference.state == phase)
    known = project.assets.assets
    assets = {key: known[key].status if key in known else MISSING for key in phase_assets(project, phase)}
    duration = None if spec.waits else _span(project, phase, fast=False)
    effects = "; ".join(note for row, note in cues if row.subject != "sound")
    standard = animation.uses_standard and f"{wording.STANDARD} {animation.uses_standard}"
    filled = {
        "reference": ", ".join(each.id for each in own) or standard or placeholder_id(project, phase),
        "link": ", ".join(each.link for each in own if each.link) or standard or "none yet",
        "phase": phase,
        "sequence": effects and f"{wording.EFFECTS} {effects}.",
        "duration": "until signal"
        if spec.waits
        else _duration_text(duration, _span(project, phase, fast=True)),
        "loop": "until signal" if spec.waits else "",
        "skippable": wording.NOT_SKIPPABLE if spec.waits or spec.awaits_result else "",
        "audio": "; ".join(note for row, note in cues if row.subject == "sound") or "none",
        "assets": _assets_text(assets),
    }
    typed = {key: getattr(animation, key) or TODO for key in wording.PROSE} | {
        "id": animation_id(project, phase),
        "loop": wording.loop_text(animation),
        "skippable": wording.skippable_text(project.timing.phases[phase].skippable_after_ms),
        "fallback": wording.fallback_text(animation.fallback),
    }
    texts = typed | {key: text for key, text in filled.items() if text}
    texts["sequence"] = f"{typed['sequence']} {filled['sequence']}".strip()
    if not spec.waits:
        texts["duration"] += f"; {wording.budget_text(animation.budget_ms)}"
    fields = tuple(
        Field(key, label, texts[key], filled.get(key, "")) for key, label in wording.LABELS.items()
    )
    return Block(phase, spec.about, animation, fields, duration, assets, own)


def _span(project: Project, phase: str, fast: bool) -> Span | None:
    lengths = [each.phase.end - each.phase.start for each in showings(project, fast).get(phase, ())]
    return Span(min(lengths), max(lengths)) if lengths else None


def _duration_text(normal: Span | None, fast: Span | None) -> str:
    if normal is None:
        return "no scenario shows it"
    return wording.span_text(*normal) + (
        f" (Fast Play {wording.span_text(*fast)})" if fast and fast != normal else ""
    )


def _assets_text(assets: dict[str, str]) -> str:
    by_status: dict[str, list[str]] = {}
    for key, status in assets.items():
        by_status.setdefault(status, []).append(key)
    return "; ".join(f"{status} ({', '.join(keys)})" for status, keys in sorted(by_status.items())) or "none"
