"""Every control of every workspace, as someone with a keyboard or a screen reader meets it."""

from collections import Counter
from importlib.metadata import version

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QDockWidget,
    QHeaderView,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QScrollBar,
    QTabBar,
    QTextEdit,
    QToolButton,
    QWidget,
)

from tests.ui.driver import pixels_of
from ui.window.docks import DOCKS
from ui.window.shortcut_sheet import ShortcutSheet

CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
)


def on_show(window, widget):
    docks = window.docks.values()
    return widget.isVisible() and not any(not dock.in_view and dock.isAncestorOf(widget) for dock in docks)


def controls(window):
    """Without the parts that Qt adds to a control or a dock."""
    return [
        each
        for each in window.findChildren(QWidget)
        if isinstance(each, CONTROLS)
        and not isinstance(each, QScrollBar | QHeaderView)
        and not isinstance(each.parent(), QTabBar | QDockWidget | QComboBox)
        and not each.objectName().startswith("qt_")
        and on_show(window, each)
    ]


def name_of(widget):
    return widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")


def tab_round(window):
    window.menuBar().cornerWidget().setFocus()
    reached = []
    for _ in range(1000):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        if (widget := QApplication.focusWidget()) in reached:
            break
        reached.append(widget)
    return reached


def faults_on_show(window):
    usable = [each for each in controls(window) if each.isEnabled()]
    reached = tab_round(window)
    if reached[-1] is not window.menuBar().cornerWidget():
        yield "traps Tab", reached[-1]
    yield from (("is reached, but not on show", each) for each in reached if not on_show(window, each))
    for each in {*controls(window), *reached}:
        if not name_of(each):
            yield "has no name", each
        if isinstance(each, QToolButton) and each.toolButtonStyle() == Qt.ToolButtonStyle.ToolButtonIconOnly:
            keys = (
                (each.defaultAction() or QAction())
                .shortcut()
                .toString(QKeySequence.SequenceFormat.NativeText)
            )
            if not each.icon().isNull() and not (each.toolTip() and keys in each.toolTip()):
                yield "has no tooltip with its shortcut", each
        if each in usable and each not in reached:
            yield "is out of Tab's reach", each


@pytest.mark.parametrize("template", ["cards", "slot"])
def test_every_control_has_a_name_and_is_reached_by_tab(open_studio, qtbot, template):
    studio = open_studio(template)
    window, faults = studio.window, set()
    window.welcome.show()
    studio.focus()
    for dock in DOCKS:
        window.workspaces.show(dock.workspaces[0])
        window.workspaces.reveal(dock.title)
        studio.transport.pause()
        qtbot.wait(60)
        faults |= {
            f"{type(each).__name__} {name_of(each)!r} in {type(each.parent()).__name__} {fault}"
            for fault, each in faults_on_show(window)
        }
    assert not faults, "\n".join(sorted(faults))
    assert not studio.document.modified


def test_tab_shows_a_ring_and_gives_space_to_the_button(studio):
    studio.transport.pause()
    studio.focus()
    bar = studio.window.play_bar.bar
    mute = bar.widgetForAction(studio.window.commands["mute"])
    before = pixels_of(mute)
    bar.widgetForAction(studio.window.commands["fast"]).setFocus()
    studio.keys("Tab")
    assert mute.hasFocus()
    assert abs(pixels_of(mute) - before)[1, 2:-2].sum(axis=1).min() > 200
    studio.keys("Space")
    assert studio.bench.programme.switches.mute
    assert not studio.transport.playing
    studio.window.stage.setFocus()
    studio.keys("Space")
    assert studio.transport.playing


def test_shortcuts_are_unique_and_all_on_the_sheet(studio):
    actions = studio.window.commands.values()
    keys = Counter(key.toString() for action in actions for key in action.shortcuts())
    assert [key for key, count in keys.items() if count > 1] == []
    studio.keys("F1")
    sheet = studio.dialog(ShortcutSheet)
    rows = sheet.tree.findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive)
    listed = {row.text(0).strip() for row in rows}
    assert {each.iconText() for each in actions if each.shortcuts() and each.isVisible()} <= listed
    QTest.keyClicks(studio.named("Find a shortcut"), "rename")
    assert {row.text(1) for row in rows if row.parent() and not row.isHidden()} == {"F2"}
    sheet.reject()
    studio.window.commands["about"].trigger()
    assert f"Winstage {version('winstage')}" in studio.dialog(QMessageBox).informativeText()
    studio.reply("Close")
