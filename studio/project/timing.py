"""`timing.json`: each phase's durations, and the cue rows that hang emitters and sounds on the flow."""

from typing import Annotated, Literal, NamedTuple, Self, TypeAlias

from pydantic import Field, model_validator

from studio.base.model import FileModel, Model, Number
from studio.project.names import Name

MAX_MS = 600_000
CUE_ANCHOR = "cue"

Duration = Annotated[Number, Field(ge=0, le=MAX_MS)]
Action: TypeAlias = Literal[
    "start_emitter", "stop_emitter", "hide_emitter", "play_sound", "loop_sound", "stop_sound"
]


class PhaseTiming(Model):
    durations: dict[str, Duration] = Field(default_factory=dict)
    skippable_after_ms: Duration | None = Field(0, description="null for a phase that cannot be skipped.")


class CueRow(Model):
    id: Name
    anchor: str = Field(description="`PHASE.start`, `PHASE.end`, `PHASE.MARK`, or `cue.ID` for another row.")
    offset_ms: Number = Field(0, ge=-MAX_MS, le=MAX_MS)
    action: Action
    target: Name = Field(description="An emitter's layer, or a sound's key.")
    on_skip: Literal["cut", "ring_out"] = "cut"

    @property
    def subject(self) -> str:
        """What the row acts on: `emitter` or `sound`."""
        return self.action.split("_")[1]

    @property
    def begins(self) -> bool:
        return not self.action.startswith(("stop", "hide"))


class Root(NamedTuple):
    """Where a row hangs once anchors on other rows are followed."""

    phase: str
    mark: str
    offset_ms: float


class Timing(FileModel):
    phases: dict[str, PhaseTiming]
    cues: tuple[CueRow, ...] = Field(max_length=1000)

    @model_validator(mode="after")
    def _anchors_lead_to_the_flow(self) -> Self:
        self.roots()
        return self

    def roots(self) -> dict[str, Root]:
        """Each row's root, by its id."""
        rows: dict[str, CueRow] = {}
        for row in self.cues:
            if rows.setdefault(row.id, row) is not row:
                raise ValueError(f"cues: two rows have the id {row.id!r}")
        return {row.id: _root(row, rows) for row in self.cues}


def _root(row: CueRow, rows: dict[str, CueRow]) -> Root:
    seen, offset_ms, link = {row.id}, row.offset_ms, row
    while link.anchor.startswith(CUE_ANCHOR + "."):
        other = link.anchor.partition(".")[2]
        if other not in rows:
            raise ValueError(f"cue {link.id}: it is anchored on the row {other!r}, which does not exist")
        if other in seen:
            raise ValueError(f"cue {row.id}: its anchor depends on itself")
        seen.add(other)
        link = rows[other]
        offset_ms += link.offset_ms
    phase, _, mark = link.anchor.partition(".")
    return Root(phase, mark, offset_ms)
