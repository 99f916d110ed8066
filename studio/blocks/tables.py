"""Document control, the phase sheet and the popup inventory, as rows of text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from studio.blocks import field_words
from studio.blocks.block import MISSING, Block
from studio.project.branches import active_popups
from studio.project.project import Project
from studio.project.prose import TODO, is_open

CONTROL_LABELS = {
    "feature_id": "Feature ID",
    "phase": "Phase",
    "ticket": "Ticket",
    "sources": "Source references",
}
POPUP_RULES = ("open", "dismiss", "skip", "failure")


class ControlRow(NamedTuple):
    key: str
    """One of `CONTROL_LABELS`, or `versions` for a client version."""
    label: str
    text: str


class PhaseRow(NamedTuple):
    phase: str
    about: str
    duration: tuple[str, ...]
    assets: str
    """Each by name, with those that are not ready said to be so."""
    comment: str
    exemption: str
    """`N/A — uses standard …`, `Out of scope`, or nothing."""


class PopupRow(NamedTuple):
    name: str
    title: str
    phases: tuple[str, ...]
    open: str
    dismiss: str
    skip: str
    failure: str
    out_of_scope: bool

    @property
    def open_rules(self) -> list[str]:
        """Those of `POPUP_RULES` that nobody has decided."""
        return [] if self.out_of_scope else [rule for rule in POPUP_RULES if is_open(getattr(self, rule))]


def document_control(project: Project) -> list[ControlRow]:
    document = project.document
    texts = {key: getattr(document, key) or TODO for key in CONTROL_LABELS}
    texts |= dict.fromkeys(document.out_of_scope, field_words.OUT_OF_SCOPE)
    return [
        *(ControlRow(key, label, texts[key]) for key, label in CONTROL_LABELS.items()),
        *(ControlRow("versions", f"Status: {each.name}", each.status) for each in document.versions),
    ]


def phase_sheet(blocks: Sequence[Block]) -> list[PhaseRow]:
    return [
        PhaseRow(
            each.phase,
            each.about,
            each.length,
            _readiness(each),
            each.written.comment,
            each.exemption,
        )
        for each in blocks
    ]


def _readiness(block: Block) -> str:
    ready = [key for key, status in block.assets.items() if status == "runtime-ready"]
    statuses = sorted({*block.assets.values()} - {"runtime-ready"}, key=lambda each: (each != MISSING, each))
    others = [
        f"{', '.join(key for key in block.assets if block.assets[key] == status)} ({status})"
        for status in statuses
    ]
    parts = [others and f"Not ready: {'; '.join(others)}", ready and ", ".join(ready)]
    return "; ready: ".join(str(part) for part in parts if part) or "None of its own"


def popup_inventory(project: Project) -> list[PopupRow]:
    """The open, skip and failure rules are the trigger, skip and fallback of the popup's own phases."""
    rows = []
    for name, spec in active_popups(project).items():
        popup, timings = project.document.popup(name), [*map(project.timing.of, spec.phases)]
        rules = (
            project.animations.of(spec.phases[0]).trigger or TODO,
            field_words.DISMISSALS[dismiss] if (dismiss := timings[-1].dismiss) else TODO,
            _in_turn(_skip_rule(each.skippable_after_ms) for each in timings),
            _in_turn(field_words.fallback_text(each.fallback) for each in timings),
        )
        rows.append(PopupRow(name, spec.title, spec.phases, *rules, popup.out_of_scope))
    return rows


def _skip_rule(after_ms: float | None) -> str:
    return (
        "Never" if after_ms is None else f"After {field_words.ms_text(after_ms)}" if after_ms else "At once"
    )


def _in_turn(rules: Iterable[str]) -> str:
    return ", then ".join(dict.fromkeys(rules))
