"""Works the Animate workspace as an animator does: by mouse and keyboard."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QInputDialog, QLineEdit, QMenu, QMessageBox

from tests.ui.driver import LEFT

PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


ADD, APPLY, NEW = "Add it to the open clip", "Give this motion to the selected layer", "Take it as a new clip"


class Animator:
    def __init__(self, studio):
        self.studio, self.editing = studio, studio.bench.clip_editing
        self.refusals = []
        studio.document.refused.connect(self.refusals.append)
        studio.keys("F8")
        self.properties = studio.show_panel("Properties")
        self.tree = studio.show_panel("Clips").tree
        self.stage = studio.window.stage

    @property
    def clip(self):
        return self.editing.clip

    def given(self, clip, name="fx", at_ms=0):
        """Start from a clip that is there already."""
        assert self.studio.document.edit("Add", {("clips", name): clip}), self.refusals
        self.editing.open(name)
        self.editing.seek_key(at_ms)
        QApplication.processEvents()

    def seek(self, ms):
        self.studio.show_panel("Keys")
        self.studio.type_into("Playhead in the clip", f"{ms:g} ms")

    def keys_of(self, track):
        return [(key.ms, key.value) for key in self.clip.tracks[track].keys]

    def node(self, layer):
        """As the stage shows it."""
        return next(
            each for each in self.stage.renderer.scene.nodes if each.origin == (self.editing.name, layer)
        )

    def pick(self, button, *titles):
        """Press a button, and go through the menu that it opens."""
        self.studio.click(button)
        menu = next(
            each for each in QApplication.topLevelWidgets() if isinstance(each, QMenu) and each.isVisible()
        )
        for title in titles:
            action = next(each for each in menu.actions() if each.text().replace("&", "") == title)
            assert action.isEnabled(), title
            menu.setActiveAction(action)
            QTest.keyClick(menu, Qt.Key.Key_Return)
            # Not `action.menu()`, whose result PySide would delete.
            menu = next((each for each in menu.findChildren(QMenu) if each.isVisible()), menu)
        QApplication.processEvents()

    def answer(self, text):
        """Type into the dialog that asks for a name, or choose from its list."""
        dialog = self.studio.dialog(QInputDialog)
        if choices := dialog.findChild(QComboBox):
            choices.setCurrentText(text)
        else:
            QTest.keyClicks(dialog.findChild(QLineEdit), text)
        project = self.studio.project
        QTest.keyClick(dialog, Qt.Key.Key_Return)
        self.studio.wait_until(
            lambda: (
                self.studio.project is not project
                or self.refusals
                or self.studio.window.findChild(QMessageBox)
            )
        )
        QApplication.processEvents()

    def new_clip(self, name):
        self.studio.click("New clip")
        self.answer(name)

    def add(self, *titles, name=None):
        self.studio.show_panel("Clips")
        self.pick("Add layer", *titles)
        if name:
            self.studio.type_into("Layer's name", name)

    def row(self, layer, share=0.5, column=0):
        """A point of a layer's row in the tree, that far down it."""
        self.studio.show_panel("Clips")
        self.tree.scrollToItem(self.tree.rows[layer])
        box = self.tree.visualRect(self.tree.indexFromItem(self.tree.rows[layer], column))
        return QPoint(box.center().x(), box.top() + round(share * (box.height() - 1)))

    def select(self, *layers):
        for number, layer in enumerate(layers):
            QTest.mouseClick(self.tree.viewport(), LEFT, CTRL if number else PLAIN, self.row(layer))

    def select_nothing(self):
        if self.editing.layers or self.editing.keys:
            self.studio.click("Show the clip's properties")

    def drag_row(self, layer, onto, share):
        start, end = self.row(layer), self.row(onto, share)
        self.studio.drag(self.tree.viewport(), 12, end.y() - start.y(), start)

    def set(self, **fields):
        """Type into the Properties panel. `Scale_X` is the field Scale X."""
        for name, value in fields.items():
            self.studio.type_into(name.replace("_", " "), str(value))

    def tick(self, name):
        box = self.studio.named(name)
        QTest.mouseClick(box, LEFT, pos=QPoint(6, box.height() // 2))

    def click_stage(self, x, y, modifier=PLAIN):
        QTest.mouseClick(self.stage.viewport(), LEFT, modifier, self.stage.mapFromScene(QPointF(x, y)))

    def drag_stage(self, start, end, release=True):
        """Between points of the stage, in the game's pixels."""
        one, other = (self.stage.mapFromScene(QPointF(*each)) for each in (start, end))
        self.studio.drag(self.stage.viewport(), *(other - one).toTuple(), one, release)

    def handles(self, text):
        """Where those are whose drag has this name in the undo history."""
        figures = self.stage.overlay.drawing.figures
        return [each.at.toTuple() for figure in figures for each in figure.handles if each.grip.text == text]

    def take_from_library(self, title, how):
        """`how` is ADD, APPLY or NEW."""
        library = self.studio.show_panel("Library")
        item = next(each for each in library.gallery.findItems(title, Qt.MatchFlag.MatchExactly))
        library.gallery.scrollToItem(item)
        QTest.mouseClick(library.gallery.viewport(), LEFT, pos=library.gallery.visualItemRect(item).center())
        self.studio.click(how)
