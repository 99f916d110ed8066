"""How a recording of the real game compares with a reference, as its history keeps it."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from studio.base.model import Model, Number

Timeliness: TypeAlias = Literal["on time", "early", "late", "missing", "unknown"]
Outcome: TypeAlias = Literal["matches", "differs", "incomplete", "not found"]
FAULTS: tuple[Timeliness, ...] = ("early", "late", "missing")
DEFAULT_TOLERANCE_MS, MAX_TOLERANCE_MS = 100, 60_000

Ms = Annotated[Number, Field(ge=-1e7, le=1e7)]
Share = Annotated[Number, Field(ge=0, le=1)]


class Timed(Model):
    """A phase's start or a sound's. Its times count from the reference's start."""

    name: str = Field(description="A phase's path, or a sound's key.")
    expected_ms: Ms
    found_ms: Ms | None = None
    verdict: Timeliness = "unknown"
    why: str = Field("", description="Where it was not seen or heard directly.")

    @property
    def drift_ms(self) -> float | None:
        """Above 0 if it is late."""
        return None if self.found_ms is None else round(self.found_ms - self.expected_ms, 1)


class BuildResult(Model):
    video: str = Field(description="The file's name alone. The recording is not kept.")
    video_sha256: str = Field(pattern="^[0-9a-f]{64}$")
    tolerance_ms: Number = Field(ge=0, le=MAX_TOLERANCE_MS)
    frame_ms: Number = Field(gt=0, description="Between the recording's frames.")
    offset_ms: Ms | None = Field(None, description="Where the reference starts in the recording.")
    box: tuple[Share, Share, Share, Share] | None = Field(
        None, description="The game's left, top, right and bottom, as shares of the recording."
    )
    complete: bool = Field(True, description="False if a part that should show was not recognised.")
    phases: tuple[Timed, ...]
    end: Timed | None = Field(None, description="Of the reference, if something shows it.")
    sounds: tuple[Timed, ...]
    drift: tuple[tuple[Ms, Ms], ...] = Field((), description="Times in the reference, each with its drift.")
    notices: tuple[str, ...] = ()

    @property
    def seen(self) -> tuple[Timed, ...]:
        """All that is told from the picture."""
        return (*self.phases, self.end) if self.end else self.phases

    @property
    def outcome(self) -> Outcome:
        if self.offset_ms is None:
            return "not found"
        if any(each.verdict in FAULTS for each in (*self.seen, *self.sounds)):
            return "differs"
        return "matches" if self.complete else "incomplete"
