"""Works the flow editor as a user does."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog, QLineEdit, QMenu

from studio.project.edits import value_at
from tests.ui.driver import LEFT


def _title(action):
    return action.text().partition("\t")[0]


class Builder:
    def __init__(self, studio):
        self.studio, self.editing = studio, studio.bench.flow_editing
        self.notes = {}
        """What the last menu showed beside each entry."""
        studio.transport.pause()

    def enter(self):
        self.studio.keys("F10")
        self.studio.wait_until(lambda: self.canvas.isVisible())
        self.studio.show_panel("Step")
        return self

    @property
    def canvas(self):
        return self.studio.window.docks["Flowchart"].widget().canvas

    @property
    def routine(self):
        return value_at(self.studio.project, self.editing.routine)

    def titles(self):
        return [box.title for box in self.canvas.chart.boxes.values()]

    def box(self, title, number=0):
        return [box for box in self.canvas.chart.boxes.values() if box.title.startswith(title)][number]

    def point(self, rect):
        self.canvas.bring_into_view(rect)
        return (rect.center() - self.canvas.scrolled).toPoint()

    def select(self, title, number=0):
        self.studio.focus()
        QTest.mouseClick(self.canvas.viewport(), LEFT, pos=self.point(self.box(title, number).head))
        QApplication.processEvents()

    def select_nothing(self):
        self.canvas.setFocus()
        self.studio.keys("Esc")

    def drag(self, title, gap):
        start = self.point(self.box(title).head)
        (rect,) = [each.rect for each in self.canvas.chart.gaps if each.path == (*self.editing.routine, *gap)]
        way = (rect.center() - self.canvas.scrolled).toPoint() - start
        self.studio.drag(self.canvas.viewport(), way.x(), way.y(), start)

    def follow_menu(self, *titles):
        """Through the menu that is open."""
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        try:
            for title in titles:
                self.notes = {_title(each): each.text().partition("\t")[2] for each in menu.actions()}
                assert title in self.notes, [*self.notes]
                menu.setActiveAction(action := next(each for each in menu.actions() if _title(each) == title))
                self.look(menu, title)
                inner = next((m for m in menu.findChildren(QMenu) if m.menuAction() is action), None)
                if inner is None or not inner.isVisible():
                    QTest.keyClick(menu, Qt.Key.Key_Return)
                menu = inner
        finally:
            while popup := QApplication.activePopupWidget():
                popup.close()

    def look(self, menu, title):
        """For whoever wants to see it."""

    def use(self, button, *titles):
        """A button's menu may hold the click until it closes."""
        outcome = []

        def follow():
            try:
                outcome.append(self.follow_menu(*titles))
            except Exception as error:
                outcome.append(error)

        widget = self.studio.named(button)
        QTimer.singleShot(0, follow)
        QTest.mousePress(widget, LEFT)
        if not outcome:
            QTest.mouseRelease(widget, LEFT)
        self.studio.wait_until(lambda: outcome)
        if outcome[0]:
            raise outcome[0]
        QApplication.processEvents()

    def add(self, *titles):
        before = self.studio.project
        self.use("Add step", *titles)
        if not titles[-1].endswith("…"):
            self.studio.wait_until(lambda: self.studio.project is not before)

    def add_from_library(self, title):
        self.add("Play a clip", "From the library", title)

    def add_at(self, gap, *titles):
        before = self.studio.project
        (rect,) = [each.rect for each in self.canvas.chart.gaps if each.path == (*self.editing.routine, *gap)]
        QTest.mouseClick(self.canvas.viewport(), LEFT, pos=self.point(rect))
        self.follow_menu(*titles)
        self.studio.wait_until(lambda: self.studio.project is not before)

    def pick(self, field, *titles):
        self.use(f"Pick {field}", *titles)

    def type(self, field, text):
        self.studio.type_into(field, text)

    def tick(self, field):
        QTest.mouseClick(box := self.studio.named(field), LEFT, pos=QPoint(6, box.height() // 2))

    def answer(self, text):
        before, dialog = self.studio.project, self.studio.dialog(QInputDialog)
        dialog.findChild(QLineEdit).setText(text)
        QTest.keyClick(dialog, Qt.Key.Key_Return)
        self.studio.wait_until(lambda: self.studio.project is not before)

    def value(self, field):
        self.studio.window.docks["Step"].widget().show_values()
        return self.studio.named(f"Value of {field}").text()

    def give_routine(self):
        """To the event of the round's first placeholder."""
        self.studio.pause_at("placeholder", 100)
        self.studio.click("Give this event a routine")
        self.studio.wait_until(lambda: self.canvas.isVisible())
        QApplication.processEvents()
