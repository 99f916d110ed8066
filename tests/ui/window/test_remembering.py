"""The welcome, recent projects, and layouts that outlast the window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QToolButton

from studio.project.templates import copy_into_new_folder
from tests.ui.driver import pixels_of
from ui.widgets.text_field import TypedText
from ui.window.remembered import Remembered


def relaunch(open_studio, template=None):
    return open_studio(template, as_launched=True)


def test_the_welcome_offers_samples_and_recent_projects_while_the_sample_plays(open_studio):
    first = relaunch(open_studio, "cards")
    assert not first.window.welcome.bar.isVisible()
    first.window.close()

    studio = relaunch(open_studio)
    bar = studio.window.welcome.bar
    assert bar.isVisible()
    assert studio.transport.playing
    assert not studio.named("Slot sample").icon().pixmap(64).isNull()
    studio.click("Slot sample")
    studio.wait_until(lambda: studio.project.settings.template == "slot")
    bar.findChild(QCheckBox).click()
    studio.click(bar.widgetForAction(next(each for each in bar.actions() if each.text() == "game-1")))
    studio.wait_until(lambda: studio.document.root == first.document.root.resolve())
    assert not bar.isVisible()
    assert not Remembered().welcomes


def test_layouts_come_back_and_can_be_reset(open_studio):
    first = relaunch(open_studio)
    first.window.docks["Presets"].setFloating(True)
    first.window.docks["Flow"].close()
    first.keys("F7")
    first.window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, first.window.docks["Controls"])
    first.window.close()

    studio = relaunch(open_studio, "cards")
    window, docks = studio.window, studio.window.docks
    assert window.workspaces.current == "Tune"
    assert not window.welcome.bar.isVisible()
    assert docks["Presets"].isFloating()
    assert docks["Flow"].isHidden()
    window.commands["reset_layout"].trigger()
    assert not docks["Presets"].isFloating()
    assert not docks["Flow"].isHidden()
    studio.keys("F6")
    studio.wait_until(lambda: docks["Queue"].titleBarWidget() is None)  # Alone, so Qt's title names it.
    assert docks["Notes"].titleBarWidget()
    studio.keys("F7")
    assert window.dockWidgetArea(docks["Controls"]) == Qt.DockWidgetArea.RightDockWidgetArea


def test_a_large_stage_keeps_the_panels_on_the_right_and_gives_the_layout_back(open_studio, qtbot):
    studio = relaunch(open_studio, "cards")
    window, docks, large = studio.window, studio.window.docks, studio.window.commands["large_stage"]
    studio.show_panel("Presets")
    studio.keys("Ctrl+2")
    qtbot.wait(50)
    size, zoom = window.stage.size(), window.stage.zoom
    studio.keys("F4")
    studio.wait_until(lambda: window.stage.zoom > zoom * 1.3)
    assert large.isChecked()
    assert [title for title, dock in docks.items() if dock.in_view] == ["Emitter"]
    studio.show_panel("Settings")
    studio.keys("F4")
    studio.wait_until(lambda: window.stage.size() == size)
    assert [title for title, dock in docks.items() if dock.in_view] == ["Presets", "Settings", "Timeline"]

    studio.keys("F4")
    studio.bench.panel_wanted.emit("Problems")
    studio.wait_until(lambda: docks["Problems"].in_view and docks["Presets"].in_view)
    assert not large.isChecked()
    studio.keys("F4", "F7", "F5")
    assert not (large.isChecked() or docks["Layers"].isHidden())
    studio.keys("F4")
    window.close()
    assert not relaunch(open_studio, "cards").window.docks["Timeline"].isHidden()


def test_a_floating_panel_s_buttons_stand_out_from_its_title(studio):
    (dock := studio.window.docks["Layers"]).setFloating(True)
    buttons = [dock.findChild(QAbstractButton, f"qt_dockwidget_{name}button") for name in ("float", "close")]
    studio.wait_until(lambda: all(button.isVisible() for button in buttons))
    assert all(pixels_of(button).max() > 160 for button in buttons)


def test_recent_projects_keep_their_names_and_survive_a_damaged_file(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    roots = [tmp_path.resolve() / f"@ゲーム, {number} & more" for number in range(10)]
    Remembered().add_recent(roots[0])
    assert Remembered().recent == roots[:1]
    for root in (*roots, roots[5]):
        Remembered().add_recent(root)
    assert Remembered().recent == [roots[index] for index in (5, 9, 8, 7, 6, 4, 3, 2)]
    next(tmp_path.rglob("window.ini")).write_bytes(b"\xff[\ngeometry=@Rect(\n")
    assert Remembered().recent == []
    assert Remembered().state("geometry").isEmpty()


def test_after_save_as_it_is_the_copy_s_art_that_is_watched(studio, tmp_path):
    document, copy = studio.document, tmp_path / "copy"
    notices = []
    studio.bench.notice.connect(notices.append)
    copy_into_new_folder([document.root], copy)
    document.save_in_copy(copy)
    assert Remembered().recent[0] == copy.resolve()
    logo = copy / studio.project.assets.assets["logo"].file
    logo.write_bytes(logo.read_bytes() + b"\0")
    studio.wait_until(lambda: "Reloaded logo." in notices)


def test_a_field_that_waits_for_its_text_does_not_pass_for_typed_in(qtbot):
    qtbot.addWidget(field := TypedText("Trigger"))
    field.show()
    qtbot.wait(20)
    field.show_text("The river is shown.")
    assert field.toPlainText() == "The river is shown."
    with qtbot.assertNotEmitted(field.edited):
        field.keep()


def test_workspaces_change_while_an_overflowing_toolbar_slides_open(studio):
    """Qt 6.8 would crash."""
    window = studio.window
    for keys in ("F7", "F6", "F5"):
        studio.keys(keys)
    window.resize(1000, 600)
    more = window.play_bar.bar.findChild(QToolButton, "qt_toolbar_ext_button")
    for name, dock in (("Record", "Log"), ("Tune", "Emitter")) * 10:
        studio.wait_until(more.isVisible)
        studio.click(more)
        QApplication.processEvents()
        window.workspaces.show(name)
        assert window.docks[dock].isVisible()


def test_a_window_that_is_built_round_its_splash_has_all_its_bars_and_room_for_the_stage(open_studio):
    window = relaunch(open_studio, "cards").window
    bars = (
        window.menuBar(),
        window.workspaces.tabs,
        window.play_bar.bar,
        window.transport_bar.bar,
        window.status,
    )
    assert [bar.isVisible() for bar in bars] == [True] * len(bars)
    assert window.stage.width() > window.width() / 2
    assert window.stage.height() > window.height() / 2
