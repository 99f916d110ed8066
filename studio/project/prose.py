"""Text that people write, and the sign that they have yet to."""

from typing import Annotated

from pydantic import AfterValidator, Field

TODO = "[GAME TODO]"
MAX_TEXT = 4000


def one_line(text: str) -> str:
    return " ".join(text.split())


Text = Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(one_line)]
"""One paragraph, so that it fits a `Label: value` line and a table's cell."""


def is_open(text: str) -> bool:
    """Whether someone has yet to write this, or to finish it."""
    return not text or TODO.casefold() in text.casefold()
