"""`animations.json`: what people write about each phase's animation. The rest of its block is filled in."""

from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field

from studio.base.model import FileModel, SparseModel
from studio.project.timing import Duration

TODO = "[GAME TODO]"
MAX_TEXT = 4000
MAX_PASSES = 99

Loop: TypeAlias = Literal["none", "loop", "until signal"]
Fallback: TypeAlias = Literal["placeholder", "omit", "snap"]


def one_line(text: str) -> str:
    return " ".join(text.split())


Text = Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(one_line)]
"""One paragraph, so that it fits a `Label: value` line and a table's cell."""


def is_open(text: str) -> bool:
    """Whether someone has yet to write this, or to finish it."""
    return not text or TODO.casefold() in text.casefold()


class WrittenBlock(SparseModel):
    id: Text = Field("", description="If empty, made from the game's code and the phase.")
    trigger: Text = ""
    sequence: Text = ""
    budget_ms: Duration | None = Field(None, description="The longest that it may take.")
    loop: Loop = "none"
    passes: int = Field(2, ge=2, le=MAX_PASSES, description="How often `loop` plays it.")
    final_state: Text = ""
    interaction: Text = ""
    completion_event: Text = ""
    fallback: Fallback | None = Field(None, description="Undecided if null, and placeholders are drawn.")
    comment: Text = Field("", description="For the phase sheet.")
    uses_standard: Text = Field("", description="The state whose treatment it shares, if it has none.")
    out_of_scope: bool = False


class WrittenBlocks(FileModel):
    phases: dict[str, WrittenBlock] = Field(default_factory=dict)

    def of(self, phase: str) -> WrittenBlock:
        return self.phases.get(phase) or WrittenBlock()

    def completion_events(self) -> dict[str, str]:
        """By phase, for those that have one."""
        events = {phase: written.completion_event for phase, written in self.phases.items()}
        return {phase: event for phase, event in events.items() if not is_open(event)}

    def passes(self, phase: str) -> int:
        """How often a scenario plays the phase's animation."""
        written = self.of(phase)
        return written.passes if written.loop == "loop" else 1
