"""Which items of the completion checklist this game is held to."""

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QWidget

from ui.dialogs import answer
from ui.widgets.forms import hint
from ui.widgets.pieces import stack
from ui.workbench import Workbench


class ScopeDialog(QDialog):
    def __init__(self, parent: QWidget, bench: Workbench) -> None:
        from studio.checks.checklist import TEXTS

        super().__init__(parent)
        self.setWindowTitle("Checklist scope")
        out = bench.document.project.document.out_of_scope
        self.boxes = {key: QCheckBox(words, checked=key not in out) for key, words in TEXTS.items()}
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Apply", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        about = hint("An unticked item is out of scope: it is not checked, and is listed as not applicable.")
        stack(self, about, *self.boxes.values(), buttons, margin=12, spacing=8)


async def choose_scope(parent: QWidget, bench: Workbench) -> None:
    from studio.checks.scope import scoping

    if await answer(dialog := ScopeDialog(parent, bench)):
        ticks = {key: box.isChecked() for key, box in dialog.boxes.items()}
        bench.document.edit("Checklist scope", scoping(bench.document.project, ticks))
