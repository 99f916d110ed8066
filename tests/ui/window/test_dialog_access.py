"""Tune's dialogs and pop-ups, as someone with a keyboard or a screen reader meets them."""

from importlib.resources import files

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QRadioButton

from tests.ui.dropping import drop
from tests.ui.window.test_access import controls, name_of
from ui.panels.assets.import_dialog import ImportDialog

CONFIG = ("presets", "coin_spill", "config")


def press(*keys):
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), getattr(Qt.Key, f"Key_{key}"))


def opened(studio):
    dialog = studio.dialog(QDialog)
    dialog.activateWindow()
    studio.wait_until(dialog.isActiveWindow)
    return dialog


def tab_stops(studio, first):
    """Their names, once round the open dialog, which Esc then closes. Arrows reach the other radios."""
    dialog, reached = opened(studio), []
    studio.named(first, dialog).setFocus()
    while (widget := QApplication.focusWidget()) not in reached:
        reached.append(widget)
        press("Tab")
    own = {each for each in controls(studio.window) if dialog.isAncestorOf(each) and each.isEnabled()}
    assert not [name_of(each) for each in own - set(reached) if not isinstance(each, QRadioButton)]
    names = [name_of(each).replace("&", "") for each in reached]
    press("Escape")
    assert not dialog.isVisible()
    return " > ".join(names)


def test_tab_goes_through_the_art_dialog_as_it_is_read(studio):
    drop(studio.window, files("assets") / "common/art/coins.json")
    studio.dialog(ImportDialog).for_particles.click()
    assert tab_stops(studio, "Frames") == (
        "Frames > For particles > Emitter layer > Frames of a particle > Phase of the effect"
        " > Asset to replace > Asset name > Import > Cancel"
    )
    drop(studio.window, files("assets") / "common/art/gold_font.xml")
    studio.named("For a new asset", opened(studio)).setFocus()
    press("Up")
    assert (
        tab_stops(studio, "For replacing")
        == "For replacing > Asset to replace > Asset name > Import > Cancel"
    )


def test_tab_goes_through_the_code_dialogs_as_they_are_read(studio):
    studio.keys("Ctrl+Shift+V")
    code = studio.dialog(QDialog).code
    code.setPlainText("{lifespan: 900, speed: FAST}")
    studio.wait_until(lambda: code.marked)
    assert tab_stops(studio, "Code") == (
        "Code > Value of FAST > line 1 > Drop speed > Preset name > Time scale > Play it on “coin_spill”"
        " > Open File… > Cancel"
    )
    studio.keys("Ctrl+Shift+C")
    studio.wait_until(studio.dialog(QDialog).copy.isEnabled)
    assert tab_stops(studio, "Preset") == "Preset > Language > Exported code > Save… > Copy > Cancel"
    studio.keys("F1")
    assert tab_stops(studio, "Find a shortcut") == "Find a shortcut > Shortcuts"


def test_a_frame_is_paired_by_keyboard(studio):
    drop(studio.window, files("assets") / "particles/gems.json")
    dialog = opened(studio)
    studio.choose("Asset to replace", "button")
    assert not dialog.frame_map.pairs
    studio.named("Frames", dialog).setFocus()
    press("Home", "Space")
    assert len(dialog.frame_map.pairs) == 1
    dialog.reject()


def test_tab_leads_from_a_section_into_the_rows_that_it_opened(studio):
    studio.focus()
    studio.named("Direction and forces").setFocus()
    studio.click("Direction and forces")
    studio.named("speed form")
    press("Tab")
    assert name_of(QApplication.focusWidget()) == "speed form"


def test_an_ease_and_a_colour_are_chosen_by_keyboard(studio):
    studio.transport.pause()
    studio.focus()
    studio.document.edit("Dye", {(*CONFIG, "alpha", "ease"): "Quad.easeIn", (*CONFIG, "tint"): [255, 65280]})
    studio.click("alpha ease")
    press("Right", "Return")
    assert studio.project.presets["coin_spill"].config["alpha"]["ease"] == "Quad.easeOut"
    assert not QApplication.activePopupWidget()
    (strip := studio.named("tint colours")).setFocus()
    studio.keys("Right")
    assert strip.current == 1
