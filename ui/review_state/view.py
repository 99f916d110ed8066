"""How the player's pictures are shown, and the note that is under way on them."""

from typing import Literal, TypeAlias

from PySide6.QtCore import QObject, Signal

from studio.references.history import Drawn

Mode: TypeAlias = Literal["single", "side", "wipe", "difference"]

PEN_COLOURS = {"Red": "#ff4d4d", "Cyan": "#35d8ff", "White": "#ffffff"}


class View(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.mode: Mode = "side"
        self.flipped = False
        self.pen = ""
        """A colour, while dragging draws."""
        self.words = ""
        self.draft: tuple[Drawn, ...] = ()
        """The drawing for the note that is being written."""

    @property
    def has_note(self) -> bool:
        return bool(self.words.strip() or self.draft)

    def show(self, mode: Mode, flipped: bool = False) -> None:
        self.mode, self.flipped = mode, flipped
        self.changed.emit()

    def flip(self) -> None:
        """In place, where the eye sees a difference best."""
        self.pen = ""
        self.show("single", not self.flipped)

    def take_pen(self, colour: str) -> None:
        """Notes are made on the first capture, so that is brought into view."""
        self.pen = colour
        self.show(self.mode, self.flipped and not colour)

    def set_draft(self, draft: tuple[Drawn, ...]) -> None:
        self.set_note(self.words, draft)

    def set_note(self, words: str, draft: tuple[Drawn, ...]) -> None:
        self.words, self.draft = words, draft
        self.changed.emit()
