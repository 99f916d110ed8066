"""The win tiers in the Settings panel: a row for each, with its name, its title and where it starts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QToolButton, QWidget

from studio.project.changes.tiers import TIERS, add_tier, move_tier, remove_tier, rename_tier, tiers_in
from studio.project.edits import Changes
from studio.project.project import Project
from studio.project.win_tiers import MOST_BETS, MOST_TIERS, WinTier
from ui.panels.settings.page import Page
from ui.widgets.forms import hint
from ui.widgets.number_field import NumberField
from ui.widgets.pieces import tool_button
from ui.widgets.text_field import TextField

_COLUMNS = {
    "Name": "What cue rows call it. Clips have its mark, reached_NAME.",
    "Title": "What the Big Win shows.",
    "From": "The least win, as a multiple of the bet.",
}
_SHARES = (3, 5, 3)


class TierTable(QWidget):
    """Rows go by position and are never deleted, so that an edit cannot take away the field in use."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._document = page, page.document
        self._rows: list[tuple[TextField, TextField, NumberField, QToolButton]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)
        for column, (title, tip) in enumerate(_COLUMNS.items()):
            self._grid.addWidget(label := hint(title), 0, column)
            label.setToolTip(tip)
            self._grid.setColumnStretch(column, _SHARES[column])
        for position in range(MOST_TIERS):
            self._add_row(position)
        self._add = QPushButton("Add a tier", objectName="plain", accessibleName="Add a tier")
        self._add.clicked.connect(lambda: self._edit("Add a tier", add_tier))
        self._grid.addWidget(self._add, MOST_TIERS + 1, 0, 1, 2, Qt.AlignmentFlag.AlignLeft)

    def refresh(self) -> None:
        count = len(tiers_in(self._document.project))
        for position, row in enumerate(self._rows):
            for widget in row:
                widget.setVisible(position < count)
            if position < count:
                name, title, bets, _ = row
                key, tier = self._tier(position)
                name.show_text(key)
                title.show_text(tier.title)
                bets.set_value(tier.bets)
        self._add.setEnabled(count < MOST_TIERS)

    def _tier(self, position: int) -> tuple[str, WinTier]:
        return [*tiers_in(self._document.project).items()][position]

    def _add_row(self, position: int) -> None:
        label = f"Tier {position + 1}"

        def key() -> str:
            return self._tier(position)[0]

        name, title = TextField(f"{label} name"), TextField(f"{label} title")
        name.edited.connect(
            lambda text: self._edit(
                "Rename a tier", lambda it: rename_tier(it, key(), "_".join(text.split()))
            )
        )
        title.edited.connect(
            lambda text: self._document.edit("Tier title", {(*TIERS, key(), "title"): text.strip()})
        )
        bets = NumberField(f"{label} from", 1, MOST_BETS, step=0.1, decimals=2, unit="×")
        self._page.panel.wire(
            bets, lambda number: self._edit("Move a tier", lambda it: move_tier(it, key(), number))
        )
        removing = partial(self._edit, "Remove a tier", lambda it: remove_tier(it, key()))
        remove = tool_button(f"Remove {label.lower()}", removing, "mdi6.close", tip="Remove this tier")
        self._rows.append(row := (name, title, bets, remove))
        for column, widget in enumerate(row):
            self._grid.addWidget(widget, position + 1, column)

    def _edit(self, text: str, changes: Callable[[Project], Changes]) -> None:
        self._page.change(text, changes)
        self.refresh()
