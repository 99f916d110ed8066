import weakref

from PySide6.QtWidgets import QWidget

from ui.widgets.menus import LiveMenu


def test_a_menu_that_is_filled_again_lets_go_of_its_entries(themed_app):
    made, owner = [], QWidget()
    menu = LiveMenu(owner, lambda menu: made.append(weakref.ref(menu.entry("Entry", print))))
    for _ in range(3):
        menu.aboutToShow.emit()
    assert [each() is not None for each in made] == [False, False, True]
