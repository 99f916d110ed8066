"""Which of the waiting references go into a review page."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QVBoxLayout, QWidget

from studio.handoff.review_page import MAX_BYTES, candidates_of
from studio.references.record import Reference
from ui.review.words import version_name
from ui.widgets.forms import hint


class SendDialog(QDialog):
    def __init__(self, parent: QWidget, references: Sequence[Reference]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Send for review")
        self.resize(500, 380)
        self._references = references
        self._list = QListWidget(accessibleName="References", spacing=2)
        self._list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        for each in references:
            beside = f", beside the approved v{each.approved.number}" if each.approved else ""
            self._list.addItem(f"{each.id}   {', '.join(map(version_name, candidates_of(each)))}{beside}")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.save = buttons.addButton("", QDialogButtonBox.ButtonRole.AcceptRole)
        self.save.setDefault(True)
        about = (
            "The selected references go into one page that opens in a browser, with no studio and no network."
        )
        column = QVBoxLayout(self)
        column.addWidget(hint(f"{about} It holds up to {MAX_BYTES // 2**20} MB."))
        column.addWidget(self._list)
        column.addWidget(buttons)

        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._list.itemSelectionChanged.connect(self._count)
        self._list.selectAll()

    @property
    def ids(self) -> list[str]:
        return [each.id for row, each in enumerate(self._references) if self._list.item(row).isSelected()]

    def _count(self) -> None:
        self.save.setText(f"Save a Page of {len(self.ids)}…")
        self.save.setEnabled(bool(self.ids))
