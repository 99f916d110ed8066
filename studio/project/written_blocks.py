"""`animations.json`: what people write about each phase's animation. The rest of its block is filled in."""

from pydantic import Field

from studio.base.model import FileModel, SparseModel
from studio.project.cue_terms import Duration
from studio.project.prose import Text


class WrittenBlock(SparseModel):
    id: Text = Field("", description="If empty, made from the game's code and the phase.")
    trigger: Text = ""
    sequence: Text = ""
    budget_ms: Duration | None = Field(None, description="The longest that it may take.")
    final_state: Text = ""
    interaction: Text = ""
    comment: Text = Field("", description="For the phase sheet.")
    uses_standard: Text = Field("", description="The state whose treatment it shares, if it has none.")
    out_of_scope: bool = False


class WrittenBlocks(FileModel):
    phases: dict[str, WrittenBlock] = Field(default_factory=dict)

    def of(self, phase: str) -> WrittenBlock:
        return self.phases.get(phase) or WrittenBlock()
