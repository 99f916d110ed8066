"""`captions.json`: the words that the flow chooses or puts together. All others are in clips."""

from functools import lru_cache

from pydantic import Field

from studio.base.model import FileModel
from studio.project.clips.parameters import MENTION, Words
from studio.project.flow.values import StepFault
from studio.project.names import Name


@lru_cache(1024)
def _pieces(words: str) -> tuple[str, tuple[tuple[str, str], ...]]:
    """What comes before the first mention, and each mention's name with what follows it."""
    first, *rest = MENTION.split(words)
    return first, tuple(zip(rest[::3], rest[2::3], strict=True))


class Captions(FileModel):
    words: dict[Name, Words] = Field(default_factory=dict, max_length=500)

    def say(self, key: str, /, **values: object) -> str:
        """With each `{name}` filled in."""
        if (words := self.words.get(key)) is None:
            raise StepFault(f"there is no caption {key[:64]!r}")
        try:
            first, mentions = _pieces(words)
            return first + "".join([f"{values[name]}{after}" for name, after in mentions])
        except KeyError as error:
            raise StepFault(
                f"the caption {key} mentions {{{error.args[0]}}}, which it is not given"
            ) from None
