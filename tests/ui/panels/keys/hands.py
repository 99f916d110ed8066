"""Works the Keys panel by mouse and keyboard. Times are those of its ruler, in ms."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListWidget, QMenu

from tests.ui.driver import LEFT
from ui.panels.keys.metrics import MARKS_TOP, ROW_HEIGHT, SECTIONS_TOP, TITLES_WIDTH

NONE = Qt.KeyboardModifier.NoModifier
SHIFT, CTRL, ALT = (getattr(Qt.KeyboardModifier, f"{each}Modifier") for each in ("Shift", "Control", "Alt"))
RULER, SECTIONS, MARKS = SECTIONS_TOP // 2, SECTIONS_TOP + 7, MARKS_TOP + 7


class KeyHands:
    """For the clip that is open in Animate. A row is a layer's, a track's or a sound's name."""

    def __init__(self, studio):
        self.studio, self.editing = studio, studio.bench.clip_editing
        studio.focus()
        self.panel = studio.show_panel("Keys")
        self.sheet = self.panel.sheet
        studio.wait_until(self.sheet.isVisible)

    @property
    def clip(self):
        return self.editing.clip

    def times(self, track):
        return [key.ms for key in self.editing.keys_of(track)]

    def values(self, track):
        return [key.value for key in self.editing.keys_of(track)]

    def y_of(self, row):
        """It scrolls the row into sight. `RULER`, `SECTIONS` and `MARKS` stand for those strips."""
        if isinstance(row, int):
            return row
        position = [each.name for each in self.sheet.rows].index(row)
        if row not in [each.name for each, _ in self.sheet.rows_in_sight()][1:-1]:
            self.sheet.go_to_row(self.sheet.rows[position].id)
        return self.sheet.top_of(position) + ROW_HEIGHT // 2

    def at(self, row, ms):
        return QPoint(round(self.sheet.x_of(ms)), self.y_of(row))

    def title(self, row):
        return QPoint(TITLES_WIDTH // 2, self.y_of(row))

    def on_curve(self, track, index):
        return dict(self.sheet.curves.places())[track, index].toPoint()

    def click(self, point, held=NONE):
        QTest.mouseClick(self.sheet, LEFT, held, point)

    def double_click(self, point):
        self.click(point)
        QTest.mouseDClick(self.sheet, LEFT, NONE, point)
        QTest.mouseRelease(self.sheet, LEFT, NONE, point)

    def drag(self, start, *stops, held=NONE, release=True, button=LEFT):
        QTest.mousePress(self.sheet, button, held, start)
        for point in ((start + stops[0]) / 2, *stops):
            self.move(point, held, button)
        if release:
            QTest.mouseRelease(self.sheet, button, held, stops[-1])

    def move(self, point, held=NONE, button=LEFT):
        """`QTest.mouseMove` cannot hold a modifier."""
        places = point.toPointF(), self.sheet.mapToGlobal(point).toPointF()
        move = QMouseEvent(QEvent.Type.MouseMove, *places, Qt.MouseButton.NoButton, button, held)
        QApplication.sendEvent(self.sheet, move)

    def release(self):
        QTest.mouseRelease(self.sheet, LEFT)

    def press(self, *shortcuts):
        self.sheet.setFocus()
        self.studio.keys(*shortcuts)

    def seek(self, ms):
        self.studio.type_into("Playhead in the clip", f"{ms:g}")

    def pick(self, *titles):
        """From the menu that is open, and on through its submenus."""
        menu = QApplication.activePopupWidget()
        for title in titles:
            (action,) = [each for each in menu.actions() if each.text().partition("\t")[0] == title]
            assert action.isEnabled(), title
            menu.setActiveAction(action)
            if inner := [each for each in menu.findChildren(QMenu) if each.menuAction() is action]:
                if not inner[0].isVisible():
                    QTest.keyClick(menu, Qt.Key.Key_Right)
                menu = inner[0]
            else:
                QTest.keyClick(menu, Qt.Key.Key_Return)
        self.studio.focus()

    def right_click(self, point, *titles):
        asked = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, self.sheet.mapToGlobal(point))
        QApplication.sendEvent(self.sheet, asked)
        self.pick(*titles)

    def add_track(self, layer, *titles):
        """Such as `"Scale"`, `"Shake", "Place"` or `"On a mark", "tier_up", "Scale"`."""
        self.click(QPoint(TITLES_WIDTH - 10, self.y_of(layer)))
        self.pick(*titles)

    def add_key(self, track, ms):
        """It is then the selected key, and the playhead is on it."""
        self.seek(ms)
        self.click(QPoint(TITLES_WIDTH - 10, self.y_of(track)))

    def name_it(self, name):
        """Into the field that adding or renaming a mark, a section or a sound has opened."""
        QTest.keyClicks(field := self.studio.named("New name"), name)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def choose_ease(self, title):
        """In the key form, by the gallery's title, such as `Back Out`."""
        self.studio.click("Key's ease")
        gallery = QApplication.activePopupWidget().findChild(QListWidget)
        (item,) = gallery.findItems(title, Qt.MatchFlag.MatchExactly)
        QTest.mouseClick(gallery.viewport(), LEFT, pos=gallery.visualItemRect(item).center())
        self.studio.focus()

    def show_curves(self):
        self.studio.click("Show curves")
        self.studio.wait_until(lambda: self.sheet.plot)
