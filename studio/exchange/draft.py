"""A preset on its way in, and what is to be said about it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from studio.exchange.script.values import ScriptObject


class Notice(NamedTuple):
    """Something that was changed or left out."""

    line: int
    text: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.text}" if self.line else self.text


class Problem(NamedTuple):
    """It stops the import, until its `names` have values or the user agrees to drop its `key`."""

    line: int
    key: str
    cause: str
    names: tuple[str, ...] = ()

    def __str__(self) -> str:
        return str(Notice(self.line, f"{self.key}: {self.cause}" if self.key else self.cause))


@dataclass
class Draft:
    line: int
    config: ScriptObject = field(default_factory=ScriptObject)
    anims: list[Any] = field(default_factory=list)
    gravity_wells: list[Any] = field(default_factory=list)
    header: ScriptObject = field(default_factory=ScriptObject)
    """Its other fields, such as `texture` and `about`, where the text gives them."""
    before_3_60: bool = False
    made_at: list[Any] = field(default_factory=list)
    """Its x and y in the game. Empty if the code moves it."""
    notices: list[Notice] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def tell(self, line: int, text: str) -> None:
        self.notices.append(Notice(line, text))

    def change(self, key: str, value: Any, why: str) -> None:
        self.config[key] = value
        self.tell(self.config.lines[key], f"{key}: {why}")

    def remove(self, key: str, why: str) -> Any:
        self.tell(self.config.lines[key], f"{key}: {why}")
        return self.config.pop(key)
