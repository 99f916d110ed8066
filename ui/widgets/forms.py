"""Small pieces for laying out forms the same way everywhere."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QSizePolicy,
    QWidget,
)


def new_form() -> tuple[QWidget, QFormLayout]:
    body = QWidget()
    form = QFormLayout(body)
    form.setContentsMargins(12, 8, 12, 12)
    form.setVerticalSpacing(5)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return body, form


def heading(text: str) -> QLabel:
    return QLabel(text.upper(), objectName="heading", indent=0, textFormat=Qt.TextFormat.PlainText)


def hint(text: str) -> QLabel:
    return QLabel(text, objectName="hint", wordWrap=True, textFormat=Qt.TextFormat.PlainText)


def tick_box(title: str, name: str) -> QCheckBox:
    """No wider than what answers a click."""
    box = QCheckBox(title, accessibleName=name)
    box.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return box


def side_by_side(*widgets: QWidget) -> QWidget:
    holder = QWidget()
    row = QHBoxLayout(holder)
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(4)
    for widget in widgets:
        row.addWidget(widget)
    return holder


def dialog_buttons(dialog: QDialog, verb: str = "") -> tuple[QDialogButtonBox, QPushButton]:
    """Cancel, and the default button that accepts, which is also given alone."""
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    accept = buttons.addButton(QDialogButtonBox.StandardButton.Ok)
    if verb:
        accept.setText(verb)
        accept.setAccessibleName(verb)
    accept.setDefault(True)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons, accept
