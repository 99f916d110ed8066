"""What a hand can do to a control, whatever the control is for."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QScrollBar,
    QTabBar,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

from tests.ui.driver import LEFT
from ui.window.lazy_dock import LazyDock

Modifier = Qt.KeyboardModifier
SENSIBLE = ("0", "1", "2", "5", "12", "40", "250", "900", "0.5", "1.5", "-20", "coin", "win", "Ada")
SILLY = (
    *("", " ", "-1", "-0", "1e9", "1e999", "nan", "inf", "99999999999999999999", "0.0000001", "1,5", "1/0"),
    *(
        "5%",
        "２",
        "²",
        "<b>x</b>",
        "=1+1",
        "{0}",
        "{{ x }}",
        "%s",
        "a/b",
        "CON",
        "'\"\\",
        "日本語 🎰",
        "x" * 300,
    ),
)
KEYS = (
    "Up",
    "Down",
    "Left",
    "Right",
    "Shift+Up",
    "PgDown",
    "Home",
    "End",
    "Del",
    "Return",
    "Esc",
    "Tab",
    "F2",
)
_TEXTS = (QLineEdit, QPlainTextEdit, QTextEdit)
_STANDARD = (*_TEXTS, QAbstractButton, QComboBox, QAbstractSlider, QTabBar, QAbstractScrollArea)


def controls_in(scope):
    """All that is enabled and shown, or can be scrolled to."""
    found = []
    for child in scope.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
        is_behind = isinstance(child, LazyDock) and not child.in_view
        if child.isVisible() and child.isEnabled() and not (is_behind or child.isWindow()):
            found += [child] * _is_control(child) + controls_in(child)
    return found


def _is_control(widget):
    if isinstance(widget, QScrollArea | QScrollBar):
        return False
    if widget.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents):
        return False
    takes_the_mouse = type(widget).mousePressEvent is not QWidget.mousePressEvent
    is_ours = type(widget).__module__.startswith("ui.")
    return isinstance(widget, _STANDARD) or (is_ours and takes_the_mouse)


def name_of(widget):
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    return f"{type(widget).__name__} “{widget.accessibleName() or text}”"


def press_keys(widget, keys):
    """The key may close what it is pressed on."""
    combination = QKeySequence(keys)[0]
    QTest.keyPress(widget, combination.key(), combination.keyboardModifiers())
    if isValid(widget):
        QTest.keyRelease(widget, combination.key(), combination.keyboardModifiers())


class Hand:
    def __init__(self, random, say):
        self._random, self._say = random, say

    def work(self, widget):
        self._say(name_of(widget))
        choice = self._random.choice
        if isinstance(widget, QAbstractButton):
            self._press(widget)
        elif isinstance(widget, QComboBox):
            self._choose(widget)
        elif isinstance(widget, QTabBar):
            self._tab(widget)
        elif isinstance(widget, _TEXTS):
            choice([self.type] * 6 + [self.drag, self.drag, self.key, self.wheel])(widget)
        else:
            clicks = [self.click] * (5 if isinstance(widget, QAbstractItemView) else 2)
            others = [self.double_click, self.drag, self.drag, self.key, self.wheel, self.context_menu]
            choice(clicks + others)(widget)

    def type(self, field):
        text = self._random.choice(SENSIBLE if self._random.random() < 0.6 else SILLY)
        ending = self._random.choice(["Return", "Return", "Return", "Tab", "Esc", ""])
        self._say(f"type {text[:24]!r} {ending}")
        field.setFocus()
        field.selectAll()
        if text.isascii() and 0 < len(text) < 9:
            QTest.keyClicks(field, text)
        else:
            QApplication.clipboard().setText(text or " ")
            press_keys(field, "Ctrl+V" if text else "Backspace")
        if ending and isValid(field):
            press_keys(field, ending)

    def key(self, widget):
        self._say(keys := self._random.choice(KEYS))
        widget.setFocus()
        press_keys(widget, keys)

    def click(self, widget):
        surface, point = self._aim(widget, "click")
        QTest.mouseClick(surface, LEFT, self._modifier(), point)

    def double_click(self, widget, point=None):
        surface, point = self._aim(widget, "double-click", point)
        QTest.mouseClick(surface, LEFT, pos=point)
        QTest.mouseDClick(surface, LEFT, pos=point)
        QTest.mouseRelease(surface, LEFT, pos=point)
        if isinstance(editor := QApplication.focusWidget(), QLineEdit) and widget.isAncestorOf(editor):
            self.type(editor)

    def drag(self, widget, point=None):
        """Now and then with a key pressed half way."""
        surface, point = self._aim(widget, "drag", point)
        reach = self._random.choice([8, 40, 40, 150, 2000])
        by = QPoint(self._random.randint(-reach, reach), self._random.randint(-reach, reach))
        keys = self._random.choice([""] * 12 + ["Esc", "Ctrl+Z", "Del", "Ctrl+2", "Shift+Right"])
        self._say(f"by {by.toTuple()} {keys}")
        modal = QApplication.activeModalWidget()
        QTest.mousePress(surface, LEFT, modifier := self._modifier(), point)
        for part in (0.5, 1):
            if isValid(surface):
                QTest.mouseMove(surface, point + by * part)
            # No hand's key could get past a dialog that the press has opened.
            if keys and part < 1 and QApplication.activeModalWidget() is modal:
                press_keys(QApplication.focusWidget() or surface, keys)
        QTest.mouseRelease(surface, LEFT, modifier, point + by)

    def wheel(self, widget):
        surface, point = self._aim(widget, "wheel")
        turn = QPoint(0, self._random.choice([-1200, -120, 120, 1200]))
        places = QPointF(point), QPointF(surface.mapToGlobal(point))
        rest = Qt.MouseButton.NoButton, self._modifier(), Qt.ScrollPhase.NoScrollPhase, False
        QApplication.sendEvent(surface, QWheelEvent(*places, QPoint(), turn, *rest))

    def context_menu(self, widget, point=None):
        surface, point = self._aim(widget, "right-click", point)
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, surface.mapToGlobal(point))
        QApplication.sendEvent(surface, event)

    def _press(self, button):
        if menu := getattr(button, "menu", lambda: None)():
            menu.popup(button.mapToGlobal(QPoint()))  # A click would not return until the menu had closed.
        else:
            QTest.mouseClick(button, LEFT, pos=QPoint(min(8, button.width() // 2), button.height() // 2))

    def _choose(self, box):
        if box.count():
            box.showPopup()
            view = box.view()
            view.setCurrentIndex(row := view.model().index(self._random.randrange(box.count()), 0))
            self._say(f"choose {row.data()!r}")
            press_keys(view, "Return")

    def _tab(self, tabs):
        if tabs.count():
            index = self._random.randrange(tabs.count())
            self._say(tabs.tabText(index))
            QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(index).center())

    def _modifier(self):
        held = [Modifier.ShiftModifier, Modifier.ControlModifier, Modifier.AltModifier]
        return self._random.choice([Modifier.NoModifier] * 9 + held)

    def _aim(self, widget, verb, point=None):
        """At a row, where there are any."""
        surface = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        size = surface.size()
        tries = [
            QPoint(self._random.randint(0, size.width()), self._random.randint(0, size.height()))
            for _ in range(8)
        ]
        if isinstance(widget, QAbstractItemView) and not isinstance(widget, QHeaderView):
            tries.sort(key=lambda each: not widget.indexAt(each).isValid())
        point = point or tries[0]
        self._say(f"{verb} at {point.toTuple()}")
        return surface, point
