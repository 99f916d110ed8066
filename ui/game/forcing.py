"""Forcing the next round."""

import asyncio

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from studio.base.errors import InputError
from studio.play.forced_rounds import Choice, choices
from studio.project.project import Project
from ui.dialogs import answer
from ui.widgets.forms import hint
from ui.workbench import Workbench


def play_word(project: Project) -> str:
    return "Deal" if project.settings.bets_in_stages else "Spin" if project.reels else "Play"


class ForceDialog(QDialog):
    def __init__(self, parent: QWidget, bench: Workbench) -> None:
        super().__init__(parent)
        self.setWindowTitle("Force the next round")
        project, programme = bench.document.project, bench.programme
        self._currency, stake = project.settings.currency, programme.switches.stake
        self._choices: dict[str, Choice] = {}
        self.outcome = QComboBox(accessibleName="Outcome", maxVisibleItems=32, minimumWidth=280)
        for group in filter(
            None, choices(programme.dealer, stake, f"{programme.seed}-f{len(programme.entries)}")
        ):
            if self._choices:
                self.outcome.insertSeparator(self.outcome.count())
            self._choices |= {choice.title: choice for choice in group}
            self.outcome.addItems([choice.title for choice in group])
        if not self._choices:
            self.deleteLater()
            raise InputError("There is no round to force. Open your rounds, and save some as scenarios.")
        self.amount = QLineEdit(accessibleName="Amount")
        self.problem = hint("")
        self.problem.setObjectName("error")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Force", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        self._form = form = QFormLayout(self)
        form.setSizeConstraint(QFormLayout.SizeConstraint.SetFixedSize)
        form.addRow("&Outcome", self.outcome)
        form.addRow("&Amount", self.amount)
        at_stake = f"At a stake of {self._currency.show(stake)}; a scenario keeps its own. "
        form.addRow(
            hint(f"{'' if project.settings.bets_in_stages else at_stake}It comes once, in play by hand.")
        )
        form.addRow(self.problem)
        form.addRow(buttons)
        self.outcome.currentTextChanged.connect(self._show_choice)
        self._show_choice()

    @property
    def choice(self) -> Choice:
        return self._choices[self.outcome.currentText()]

    def amounts(self) -> list[int]:
        """The typed amount, if the choice takes one."""
        return [] if self.choice.amount is None else [self._currency.parse(self.amount.text())]

    def accept(self) -> None:
        try:
            self.amounts()
        except InputError as error:
            self.problem.setText(str(error))
            self._form.setRowVisible(self.problem, True)
        else:
            super().accept()

    def _show_choice(self) -> None:
        self.amount.setText(self._currency.digits(self.choice.amount or 0).replace(",", ""))
        self._form.setRowVisible(self.amount, self.choice.amount is not None)
        self._form.setRowVisible(self.problem, False)


async def force_round(window: QWidget, bench: Workbench) -> None:
    dialog, settings = ForceDialog(window, bench), bench.document.project.settings
    if await answer(dialog):
        choice, amounts = dialog.choice, dialog.amounts()
        result = await asyncio.to_thread(choice.make, *amounts)
        if bench.document.project.settings.template == settings.template:
            bench.programme.force(result)
            what = f"A win of {settings.currency.show(amounts[0])}" if amounts else choice.title
            bench.notice.emit(f"Forced for the next {play_word(bench.document.project)} (D): {what}.")
