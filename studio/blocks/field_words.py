"""The fields of a block, and how the values that drive the preview are written."""

from studio.base.durations import written_ms
from studio.base.time import Ticks, to_ms
from studio.project.project import Project
from studio.project.prose import TODO
from studio.project.timing import Dismissal, Fallback, PhaseTiming
from studio.project.written_blocks import WrittenBlock

LABELS = {
    "id": "Animation ID",
    "reference": "Visual Ref ID",
    "link": "Visual reference link",
    "phase": "Phase",
    "trigger": "Trigger",
    "sequence": "Visual sequence",
    "duration": "Duration / timing budget",
    "loop": "Loop",
    "skippable": "Skippable after",
    "final_state": "Required final visual state",
    "audio": "Audio cue(s)",
    "interaction": "Popup/HUD interaction",
    "completion_event": "Completion event",
    "fallback": "Failure fallback",
    "assets": "Asset source/status",
}
"""By key, in the template's order."""
PROSE = ("id", "trigger", "sequence", "final_state", "interaction", "completion_event")
"""The fields that are stored as they are typed."""
BEHAVIOUR = ("loop", "passes", "fallback", "completion_event")
"""What a block shows of the timing table, where it is stored."""

FALLBACKS: dict[Fallback, str] = {
    "placeholder": "Show a placeholder",
    "omit": "Go on without it",
    "snap": "Snap to the final state",
}
DISMISSALS: dict[Dismissal, str] = {"timeout": "On timeout", "press": "On a press"}
NOT_SKIPPABLE = "never"
NO_BUDGET = "no budget"
STANDARD = "N/A — uses standard"
OUT_OF_SCOPE = "Out of scope"
EFFECTS = "Effects:"


def typed_prose(project: Project, phase: str) -> dict[str, str]:
    written, timing = project.animations.of(phase), project.timing.of(phase)
    return {key: getattr(timing if key in BEHAVIOUR else written, key) or TODO for key in PROSE}


def ms_text(ms: float) -> str:
    return f"{written_ms(ms)} ms"


def budget_text(budget_ms: float | None) -> str:
    return NO_BUDGET if budget_ms is None else f"budget {ms_text(budget_ms)}"


def exemption_text(written: WrittenBlock) -> str:
    if written.out_of_scope:
        return OUT_OF_SCOPE
    return written.uses_standard and f"{STANDARD} {written.uses_standard}"


def span_text(least: Ticks, most: Ticks) -> str:
    low, high = round(to_ms(least)), round(to_ms(most))
    return f"{low} ms" if low == high else f"{low}–{high} ms"


def skippable_text(after_ms: float | None) -> str:
    return NOT_SKIPPABLE if after_ms is None else ms_text(after_ms)


def loop_text(timing: PhaseTiming) -> str:
    return f"loop ({timing.passes} passes)" if timing.loop == "loop" else timing.loop


def fallback_text(fallback: Fallback | None) -> str:
    return FALLBACKS[fallback] if fallback else TODO
