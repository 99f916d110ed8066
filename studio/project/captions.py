"""`captions.json`: the words that the flow chooses or puts together. All others are in clips."""

from pydantic import Field

from studio.base.model import FileModel
from studio.project.clips.parameters import MENTION, Words
from studio.project.flow.values import StepFault
from studio.project.names import Name


class Captions(FileModel):
    words: dict[Name, Words] = Field(default_factory=dict, max_length=500)

    def say(self, key: str, /, **values: object) -> str:
        """With each `{name}` filled in."""
        if (words := self.words.get(key)) is None:
            raise StepFault(f"there is no caption {key[:64]!r}")
        try:
            return MENTION.sub(lambda found: str(values[found[1]]), words) if "{" in words else words
        except KeyError as error:
            raise StepFault(
                f"the caption {key} mentions {{{error.args[0]}}}, which it is not given"
            ) from None
