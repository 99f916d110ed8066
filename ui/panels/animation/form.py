"""One block's fifteen fields."""

from collections.abc import Iterable
from functools import partial
from typing import get_args

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from studio.blocks import editing, field_words
from studio.blocks.block import Block, animation_id
from studio.project.timing import Loop
from ui.panels.animation.fields import Choice, FilledText
from ui.widgets.menus import LiveMenu
from ui.widgets.text_field import TypedText
from ui.workbench import Workbench

_SOURCES = {
    "reference": "the references",
    "link": "the references",
    "phase": "the flow",
    "sequence": "its clips and the timing table",
    "duration": "the timing table and the settings",
    "loop": "its clips, and the flow where the player or the server ends this phase",
    "skippable": "the flow: this phase waits for the player or the server",
    "audio": "its clips and the timing table",
    "assets": "the assets that this phase draws and plays",
}
_PASSES = (2, 3, 4, 5)
_LABEL_WIDTH = 88


class BlockForm(QWidget):
    left = Signal()
    """A field has lost the keyboard."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.block: Block | None = None
        self._document, self._programme = bench.document, bench.programme
        self._filled = {
            key: FilledText(f"{field_words.LABELS[key]}, filled in", by) for key, by in _SOURCES.items()
        }
        self._typed = {key: TypedText(field_words.LABELS[key]) for key in (*field_words.PROSE, "skippable")}
        self._typed["duration"] = TypedText(
            field_words.LABELS["duration"], "No budget. Type one, such as 2 s"
        )
        self._typed["skippable"].setToolTip("A time such as 500 ms, or: never")
        self._choices = {key: Choice(field_words.LABELS[key]) for key in ("loop", "fallback")}
        self._choices["treatment"] = Choice(
            "Treatment", "A state may share another's treatment, or need none"
        )
        self._over_budget = QLabel(objectName="error", accessibleName="Over budget", wordWrap=True)
        for key, text in self._typed.items():
            text.edited.connect(partial(self._edit, key))
            text.left.connect(self.left)
        for key, choice in self._choices.items():
            choice.textActivated.connect(partial(self._edit, key))
        fail = QPushButton("Make an asset fail", accessibleName="Make an asset fail")
        fail.setMenu(LiveMenu(fail, self._offer_failures))
        self._lay_out({"duration": self._over_budget, "fallback": fail})

    @property
    def in_use(self) -> bool:
        typing = any(text.hasFocus() for text in self._typed.values())
        return typing or any(choice.view().isVisible() for choice in self._choices.values())

    def editor_of(self, stored: str) -> QWidget | None:
        """The field in which this value of a block is set."""
        key = {"budget_ms": "duration", "uses_standard": "treatment"}.get(stored, stored)
        return self._typed.get(key) or self._choices.get(key)

    def keep_typing(self) -> None:
        for text in self._typed.values():
            text.keep()

    def show_block(self, block: Block) -> None:
        self.block = block
        for key, label in self._filled.items():
            field = block[key]
            label.show_text(field.filled.replace("; ", ";\n") if field.points else field.filled)
        for key in ("duration", "skippable", "loop"):
            (self._typed.get(key) or self._choices[key]).setVisible(block[key].filled != block[key].text)
        self._over_budget.setText(f"Over budget by {block.over_budget_ms} ms")
        self._over_budget.setVisible(block.over_budget_ms > 0)
        self.show_stored()

    def show_stored(self) -> None:
        """Straight from the project, so that an edit or an undo shows before the block is read again."""
        if self.block is None:
            return
        project, phase = self._document.project, self.block.phase
        written = project.animations.of(phase)
        texts = field_words.typed_prose(project, phase) | {
            "id": animation_id(project, phase),
            "duration": "" if written.budget_ms is None else field_words.budget_text(written.budget_ms),
            "skippable": field_words.skippable_text(project.timing.phases[phase].skippable_after_ms),
        }
        for key, text in texts.items():
            self._typed[key].show_text(text)
        loops = [
            field_words.loop_text(
                project.timing.of(phase).model_copy(update={"loop": loop, "passes": passes})
            )
            for loop in get_args(Loop)
            for passes in _PASSES
        ]
        self._choices["loop"].offer(loops, field_words.loop_text(project.timing.of(phase)))
        self._choices["fallback"].offer(
            [*field_words.FALLBACKS.values()], field_words.fallback_text(project.timing.of(phase).fallback)
        )
        note = field_words.exemption_text(written) or editing.OWN_TREATMENT
        self._choices["treatment"].offer([*editing.treatments(project, phase)], note)

    def _lay_out(self, extras: dict[str, QWidget]) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(10, 4, 6, 10)
        grid.setVerticalSpacing(5)
        grid.setColumnStretch(1, 1)
        for row, (key, title) in enumerate({**field_words.LABELS, "treatment": "Treatment"}.items()):
            label = QLabel(title, objectName="field_name", wordWrap=True, alignment=Qt.AlignmentFlag.AlignTop)
            label.setFixedWidth(_LABEL_WIDTH)
            grid.addWidget(label, row, 0)
            grid.addLayout(parts := QVBoxLayout(), row, 1)
            parts.setSpacing(2)
            kinds = (self._filled, self._typed) if key == "duration" else (self._typed, self._filled)
            for widgets in (*kinds, self._choices, extras):
                if key in widgets:
                    parts.addWidget(widgets[key])
            parts.addStretch()
        grid.setRowStretch(grid.rowCount(), 1)

    def _offer_failures(self, menu: LiveMenu) -> None:
        """To see the block's fallback. It changes what is played, and not the project."""

        def offer(keys: Iterable[str], menu: LiveMenu) -> None:
            for key in keys:
                menu.entry(
                    key, partial(self._programme.fail_assets, sorted(failed ^ {key})), ticked=key in failed
                )

        failed, own = (
            {*self._programme.failed_assets},
            [*dict.fromkeys(self.block.assets if self.block else ())],
        )
        offer(own, menu)
        menu.addSeparator()
        menu.submenu(
            "Other assets", partial(offer, sorted(self._document.project.assets.assets.keys() - own))
        )

    def _edit(self, key: str, text: str) -> None:
        if self.block is None:
            return
        phase, title = self.block.phase, field_words.LABELS.get(key, "Treatment")
        document = self._document
        document.attempt(
            lambda: document.edit(
                f"{title} of {phase}", editing.field_change(document.project, phase, key, text)
            ),
            title,
        )
        self.show_stored()
