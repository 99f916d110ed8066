"""One animation comment block for each phase: what was typed, with all that the project knows filled in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from studio.base.time import to_ms
from studio.blocks import field_words
from studio.blocks.asset_uses import phase_assets
from studio.blocks.clip_words import clip_words
from studio.blocks.cue_phrases import cue_phrases, effect_phrases
from studio.play.lengths.cases import Case
from studio.play.lengths.phase_length import PhaseLength, phase_lengths
from studio.play.played_scenarios import showings
from studio.project.branches import active_phases
from studio.project.project import Project
from studio.project.prose import is_open
from studio.project.timing import CueRow
from studio.project.written_blocks import WrittenBlock
from studio.references.summary import ReferenceSummary, placeholder_id

MISSING = "missing"


class Field(NamedTuple):
    key: str
    label: str
    text: str
    """All of it, as a document shows it."""
    filled: str
    """The part of `text` that comes from the project. It is all of it where nothing can be typed."""
    points: tuple[str, ...] = ()
    """Where `text` ends in a list, its items, which it joins with semicolons."""

    @property
    def lead(self) -> str:
        """What comes before the points."""
        return self.text.rpartition("; ".join(self.points))[0].strip() if self.points else self.text


@dataclass(frozen=True)
class Block:
    phase: str
    about: str
    written: WrittenBlock
    """What is stored, with `uses_standard` and `out_of_scope`."""
    fields: tuple[Field, ...]
    length: tuple[str, ...]
    """How long it lasts, with a line for each case."""
    longest: Case
    """In any round or, where it grows with something that a round counts, in any scenario."""
    assets: dict[str, str]
    """Each asset's status, or `MISSING`."""
    references: tuple[ReferenceSummary, ...]

    def __getitem__(self, key: str) -> Field:
        return next(field for field in self.fields if field.key == key)

    @property
    def over_budget_ms(self) -> int:
        """By how much its longest playing, to the millisecond, exceeds the budget. 0 if it does not."""
        if self.written.budget_ms is None:
            return 0
        return max(round(to_ms(self.longest.ticks) - self.written.budget_ms), 0)

    @property
    def exemption(self) -> str:
        """Why it needs no treatment of its own, if it needs none."""
        return field_words.exemption_text(self.written)

    @property
    def open_fields(self) -> list[Field]:
        """Those that still hold a `[GAME TODO]`. A block with an `exemption` has none."""
        return [] if self.exemption else [field for field in self.fields if is_open(field.text)]


def blocks(project: Project, references: Sequence[ReferenceSummary] = ()) -> list[Block]:
    """For the phases that the game has on, in the order of the flow."""
    phrases, lengths = cue_phrases(project), phase_lengths(project)
    return [
        _block(project, phase, phrases.get(phase, []), lengths[phase], references)
        for phase in active_phases(project)
    ]


def no_link(references: Sequence[ReferenceSummary]) -> str:
    """Only a pack's document has captures to which it cannot link."""
    return "left out of this pack" if any(each.version for each in references) else "none yet"


def animation_id(project: Project, phase: str) -> str:
    made = f"ANIM-{project.settings.game_code}-{phase.upper()}"
    return project.animations.of(phase).id or made


def _block(
    project: Project,
    phase: str,
    cues: list[tuple[CueRow, str]],
    length: PhaseLength,
    references: Sequence[ReferenceSummary],
) -> Block:
    spec, written = project.vocabulary.phases[phase], project.animations.of(phase)
    own = tuple(reference for reference in references if reference.state == phase)
    known = project.assets.assets
    assets = {key: known[key].status if key in known else MISSING for key in phase_assets(project, phase)}
    lines, longest = length.lines(), Case(0) if spec.waits else length.longest()
    if length.grows and (played := _played(project, phase)):
        longest = max(longest, played[-1], key=lambda each: each.ticks)
        lines.append(f"{field_words.span_text(played[0].ticks, played[-1].ticks)} in the project's scenarios")
    clips = clip_words(project, phase)
    lines += clips.lengths
    points = {
        "sequence": [*clips.played, *effect_phrases(project, cues)],
        "duration": lines if spec.waits else [*lines, field_words.budget_text(written.budget_ms)],
        "audio": [*(phrase for row, phrase in cues if row.subject == "sound"), *clips.sounds],
        "assets": _asset_phrases(assets),
    }
    effects = "; ".join(points["sequence"])
    standard = written.uses_standard and f"{field_words.STANDARD} {written.uses_standard}"
    filled = {
        "reference": ", ".join(each.id for each in own) or standard or placeholder_id(project, phase),
        "link": ", ".join(each.link for each in own if each.link) or standard or no_link(own),
        "phase": phase,
        "sequence": effects and f"{field_words.EFFECTS} {effects}.",
        "duration": "; ".join(lines),
        "loop": "; ".join([*["until signal"] * spec.waits, *clips.loops]),
        "skippable": field_words.NOT_SKIPPABLE if spec.waits or spec.awaits_result else "",
        **{key: "; ".join(points[key]) or "none" for key in ("audio", "assets")},
    }
    typed = field_words.typed_prose(project, phase) | {
        "id": animation_id(project, phase),
        "loop": field_words.loop_text(project.timing.of(phase)),
        "skippable": field_words.skippable_text(project.timing.phases[phase].skippable_after_ms),
        "fallback": field_words.fallback_text(project.timing.of(phase).fallback),
    }
    texts = typed | {key: text for key, text in filled.items() if text}
    texts["sequence"] = f"{typed['sequence']} {filled['sequence']}".strip()
    if clips.loops and not spec.waits:
        texts["loop"] = f"{typed['loop']}; {filled['loop']}"
    texts["duration"] = "; ".join(points["duration"])
    if len(lines) == 1:
        del points["duration"]
    fields = tuple(
        Field(key, label, texts[key], filled.get(key, ""), tuple(points.get(key, ())))
        for key, label in field_words.LABELS.items()
    )
    return Block(phase, spec.about, written, fields, tuple(lines), longest, assets, own)


def _played(project: Project, phase: str) -> list[Case]:
    """The shortest first."""
    shown = showings(project).get(phase, ())
    return sorted(Case(each.phase.end - each.phase.start, f"in {each.scenario}") for each in shown)


def _asset_phrases(assets: dict[str, str]) -> list[str]:
    by_status: dict[str, list[str]] = {}
    for key, status in assets.items():
        by_status.setdefault(status, []).append(key)
    return [f"{status} ({', '.join(keys)})" for status, keys in sorted(by_status.items())]
