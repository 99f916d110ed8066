"""The rows of controls above the table: the filters, and the card game's bet."""

from collections.abc import Iterable
from typing import Any, cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QLineEdit, QVBoxLayout, QWidget

from studio.base.errors import InputError
from studio.play.browsing.table import Query
from studio.play.browsing.wager import Wager
from studio.play.contents import Content, presentable, title_of
from studio.project.flow.common import PLACEHOLDER
from studio.project.project import Project
from studio.rounds.cards import HAND_COUNTS, STAGES
from studio.rounds.summary import CARD_TRAITS, TRAIT_NAMES, Trait
from ui.document import Document
from ui.panels.rounds.model import TRAIT_ICONS
from ui.style.theme import icon

_MAX_STAKE = 10**10
_TRAITS_OF_ANY_GAME = Trait.MAX_WIN | Trait.UNKNOWN_EVENT


def in_a_row(*widgets: QWidget) -> QWidget:
    row = QWidget()
    layout = QHBoxLayout(row)
    layout.setContentsMargins(6, 2, 6, 2)
    layout.setSpacing(4)
    for widget in widgets:
        layout.addWidget(widget)
    return row


class Controls(QWidget):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._text = QLineEdit(accessibleName="Find rounds", placeholderText="Id or feature")
        self._text.setClearButtonEnabled(True)
        self._trait = QComboBox(accessibleName="Feature", minimumWidth=140)
        self._content = QComboBox(accessibleName="Phase or event", minimumWidth=140, maxVisibleItems=24)
        self._content.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._content.view().setMinimumWidth(220)
        self._contents: list[Content | None] = [None]
        """As that list has them."""
        self._least = QLineEdit(accessibleName="Least payout", placeholderText="any")
        self._most = QLineEdit(accessibleName="Most payout", placeholderText="any")
        self._stake = QLineEdit(accessibleName="Stake on each round", placeholderText="1")
        self._hand = QComboBox(accessibleName="Hand to bet on")
        self._hand.addItems(["the winner", *(f"hand {hand + 1}" for hand in range(max(HAND_COUNTS)))])
        self._stage = QComboBox(accessibleName="Stage to bet at")
        self._stage.addItems(STAGES[:-1])
        bet, on, at, pays, to = (
            QLabel(text, objectName="hint") for text in ("Bet", "on", "at the", "Pays", "to")
        )
        self._betting = in_a_row(bet, self._stake, on, self._hand, at, self._stage)
        self.mistakes: dict[QLineEdit, str] = {}
        """Why each amount that cannot be read is left out."""
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 2, 0, 2)
        column.setSpacing(0)
        column.addWidget(self._betting)
        column.addWidget(in_a_row(self._text, self._trait))
        column.addWidget(in_a_row(pays, self._least, to, self._most, self._content))
        for field in (self._text, self._least, self._most, self._stake):
            field.textChanged.connect(self.changed)
        for box in (self._trait, self._content, self._hand, self._stage):
            box.activated.connect(self.changed)

    def reset(self, project: Project) -> None:
        self._betting.setVisible(in_stages := project.settings.bets_in_stages)
        offered = CARD_TRAITS if in_stages else ~CARD_TRAITS if project.reels else _TRAITS_OF_ANY_GAME
        self._trait.clear()
        self._trait.addItem("Any feature", 0)
        for trait, name in TRAIT_NAMES.items():
            if trait in offered:
                self._trait.addItem(icon(TRAIT_ICONS[trait]), name, trait.value)
        for field in (self._text, self._least, self._most):
            field.clear()
        self.offer((), None)

    def offer(self, events: Iterable[Content], chosen: Content | None) -> None:
        """The project's tiers and phases, and these events."""
        project = self._document.project
        offered = [
            *dict.fromkeys([None, *presentable(project), ("phase", PLACEHOLDER), *sorted(events), chosen])
        ]
        if offered != self._contents:
            self._contents = offered
            self._content.clear()
            titles = (f"{each[0].capitalize()}: {title_of(each, project)}" for each in offered if each)
            self._content.addItems(["Any phase or event", *titles])
        self._content.setCurrentIndex(offered.index(chosen))

    def choose(self, content: Content) -> None:
        if content[0] == "feature":
            self._trait.setCurrentText(content[1])
        else:
            self.offer((), content)

    def query(self) -> Query:
        least, most = self._amount(self._least), self._amount(self._most)
        content = self._contents[max(self._content.currentIndex(), 0)]
        return Query(self._text.text(), self._trait.currentData() or 0, least, most, content=content)

    def wager(self) -> Wager:
        hand, unit = self._hand.currentIndex(), self._document.project.settings.currency.unit
        stake = self._amount(self._stake)
        if stake is not None and not 0 < stake <= _MAX_STAKE:
            self.mistakes[self._stake], stake = f"{self._stake.text()!r} cannot be staked", None
        return Wager(hand - 1 if hand else None, cast(Any, self._stage.currentText()), stake or unit)

    def _amount(self, field: QLineEdit) -> int | None:
        self.mistakes.pop(field, None)
        try:
            return self._document.project.settings.currency.parse(field.text()) if field.text() else None
        except InputError as error:
            self.mistakes[field] = error.cause
            return None
