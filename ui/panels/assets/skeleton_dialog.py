"""Shows skeletons' animations as they move, each with the symbol and the state that it is proposed for."""

from contextlib import suppress
from functools import partial
from time import perf_counter

from PySide6.QtCore import QMargins, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import (
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from studio.base.errors import InputError
from studio.base.plurals import counted
from studio.base.time import from_ms
from studio.pairing.name_matching import Pairing, multiplier_in, proposed, symbols_of
from studio.project.project import Project
from studio.project.symbols import STATES, VALUE_STATES
from studio.skeletons.rig import Rig, posed
from studio.skeletons.runtimes import LICENCE
from studio.skeletons.stance import Stance, Stint
from ui.drawing.sprites import wrap
from ui.style.theme import ACCENT, DIM_TEXT, GROUND, brush
from ui.widgets.chooser import Chooser
from ui.widgets.forms import dialog_buttons, hint
from ui.widgets.tab_order import OrderlyDialog
from ui.widgets.thumbnails import as_icon

_PREVIEW = QSize(72, 54)
_FRAME_MS, _REST_MS = 40, 400
_NO_SYMBOL = "No symbol"
_STATES = [state for state in STATES if state not in VALUE_STATES]
_NAME, _LENGTH, _SYMBOL, _STATE, _DOUBT = range(5)


class SkeletonDialog(OrderlyDialog):
    def __init__(self, parent: QWidget, project: Project, rigs: dict[str, Rig]) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Import {counted(len(rigs), 'skeleton')}")
        self._rigs, self._symbols = rigs, symbols_of(project)
        self.pairings = proposed(project, {key: rig.facts for key, rig in rigs.items()})
        self.rows = QTreeWidget(iconSize=_PREVIEW, accessibleName="Animations")
        self.rows.setHeaderLabels(
            ["Animation", "Length", *(["Symbol", "State", ""] if self._symbols else [])]
        )
        self.rows.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.rows.header().setStretchLastSection(False)
        self.rows.header().setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        for column, width in ((_LENGTH, 70), (_SYMBOL, 125), (_STATE, 125), (_DOUBT, 70)):
            self.rows.setColumnWidth(column, width)
        self.items: list[QTreeWidgetItem] = []
        self._choosers: dict[int, tuple[Chooser, Chooser]] = {}
        self._list(project)
        self._tally = hint("")
        self._tally.setAccessibleName("Pairings")
        buttons, _ = dialog_buttons(self, "Import")
        task = " An animation that has a symbol plays on the reels, in that state." * bool(self._symbols)
        layout = QVBoxLayout(self)
        lead = hint(f"Each skeleton becomes an asset, for any clip to use.{task}")
        for widget in (lead, self.rows, self._tally, hint(LICENCE), buttons):
            layout.addWidget(widget)
        self.resize(760, 640)
        self._show_pairings()
        self._projector = QTimer(self, interval=_FRAME_MS)
        self._projector.timeout.connect(self._advance)
        self.finished.connect(self._projector.stop)
        self._projector.start()

    def chosen(self) -> list[Pairing]:
        return [each for each in self.pairings if each.symbol]

    def _list(self, project: Project) -> None:
        """The skeletons that have a symbol come first, and the others are folded."""
        used, groups = {each.key for each in self.chosen()}, {}
        for key in sorted(self._rigs, key=lambda key: (key not in used, key.casefold())):
            replaces = ", which replaces the project's" * (key in project.assets.assets)
            groups[key] = QTreeWidgetItem(self.rows, [f"{key}{replaces}"])
            groups[key].setFirstColumnSpanned(True)
            groups[key].setExpanded(key in used or not used)
        (blank := QPixmap(_PREVIEW)).fill(QColor(GROUND))
        for each in self.pairings:
            ms = self._rigs[each.key].facts.animations[each.animation].ms
            item = QTreeWidgetItem(
                groups[each.key], [each.animation, f"{ms / 1000:.2f} s" if ms else "still"]
            )
            item.setIcon(_NAME, blank)
            item.setSizeHint(_NAME, _PREVIEW.grownBy(QMargins(0, 2, 0, 2)))
            item.setForeground(_LENGTH, brush(DIM_TEXT))
            item.setForeground(_DOUBT, brush(ACCENT))
            self.items.append(item)

    def _add_choosers(self, number: int) -> None:
        """Only once its row is in view, since a game may have a thousand animations."""
        pairing, item = self.pairings[number], self.items[number]
        symbol, state = (
            Chooser(f"{what} of {pairing.key} {pairing.animation}") for what in ("Symbol", "State")
        )
        symbol.addItem(_NO_SYMBOL, ("", None))
        for name in self._symbols:
            for times in dict.fromkeys((None, multiplier_in(pairing.animation))):
                symbol.addItem(name + f" ×{times}" * bool(times), (name, times))
        state.addItems([STATES[each].title for each in _STATES])
        self._choosers[number] = symbol, state
        for column, chooser in ((_SYMBOL, symbol), (_STATE, state)):
            chooser.activated.connect(partial(self._choose, number))
            QVBoxLayout(holder := QWidget()).addWidget(chooser)
            self.rows.setItemWidget(item, column, holder)
        self._show_pairing(number)

    def _choose(self, number: int, _index: int) -> None:
        """It takes that cell from any other animation."""
        symbol, state = self._choosers[number]
        name, times = symbol.currentData()
        own = Pairing(*self.pairings[number][:2], name, _STATES[state.currentIndex()], times)
        self.pairings = [
            each._replace(symbol="", is_guess=False) if each.cell == own.cell else each
            for each in self.pairings
        ]
        self.pairings[number] = own
        self._show_pairings()

    def _show_pairing(self, number: int) -> None:
        pairing, (symbol, state) = self.pairings[number], self._choosers[number]
        title = pairing.symbol + f" ×{pairing.multiplier}" * bool(pairing.multiplier)
        symbol.setCurrentText(title if pairing.symbol else _NO_SYMBOL)
        state.setCurrentIndex(_STATES.index(pairing.state))
        state.setEnabled(bool(pairing.symbol))
        self.items[number].setText(_DOUBT, "a guess" * pairing.is_guess)

    def _show_pairings(self) -> None:
        for number in self._choosers:
            self._show_pairing(number)
        chosen = self.chosen()
        guesses = sum(each.is_guess for each in chosen)
        bare = [name for name in self._symbols if all(each.symbol != name for each in chosen)]
        self._tally.setText(
            f"{counted(len(chosen), 'animation')} paired, {guesses} by a guess."
            + f" No skeleton for {', '.join(bare)}." * bool(bare)
        )
        self._tally.setVisible(bool(chosen))

    def _advance(self) -> None:
        from studio.skeletons.stills import fitted_pose

        room, now_ms = self.rows.viewport().rect(), 1000 * perf_counter()
        seen = [at for at, item in enumerate(self.items) if self.rows.visualItemRect(item).intersects(room)]
        for number in (each for each in seen if self._symbols and each not in self._choosers):
            self._add_choosers(number)
        for number in seen:
            key, name = self.pairings[number][:2]
            facts = (rig := self._rigs[key]).facts
            time = min(now_ms % (facts.animations[name].ms + _REST_MS), facts.animations[name].ms)
            with suppress(InputError):  # Its preview stops, and the stage will say why.
                (pose,) = posed([(rig, Stance(key, from_ms(time), (Stint(0, 0, name),)))])
                pixels = fitted_pose(rig, pose, facts.box_of(name), (2 * _PREVIEW).toTuple())
                (image := wrap(pixels).copy()).setDevicePixelRatio(2)
                with QPainter(image) as painter:
                    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
                    painter.fillRect(image.rect(), Qt.GlobalColor.black)
                self.items[number].setIcon(_NAME, as_icon(image))
