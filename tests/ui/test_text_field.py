import gc
import weakref

from PySide6.QtCore import QEvent

from ui.widgets.text_field import TypedText


def test_a_paragraph_grows_with_its_text_and_leaves_nothing_behind(themed_app):
    (field := TypedText("Trigger")).show()
    low, layout = field.height(), weakref.ref(field.document().documentLayout())
    field.show_text("one\ntwo\nthree")
    assert field.height() > 2 * low
    field.deleteLater()
    themed_app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    del field
    gc.collect()
    assert layout() is None
