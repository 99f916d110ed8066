from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog, QLineEdit

from studio.references.add_version import Target
from studio.references.outside_versions import add_url
from tests.ui.driver import LEFT


def settled(studio):
    studio.wait_until(lambda: studio.bench.problems.current)
    return studio.show_panel("Problems").tree


def lines(tree):
    return [tree.topLevelItem(row).text(0) for row in range(tree.topLevelItemCount())]


def click_line(studio, words):
    tree = settled(studio)
    (item,) = tree.findItems(words, Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive)
    tree.scrollToItem(item)
    QTest.mouseClick(tree.viewport(), LEFT, pos=tree.visualRect(tree.indexFromItem(item, 0)).center())
    return item


def in_front(studio, title):
    return studio.window.docks[title].widget().property("in_view")


def test_the_count_opens_the_dock_where_like_findings_fold_and_a_sign_off_is_given(studio):
    studio.transport.pause()
    count = studio.named("Count of problems")
    studio.click(count)
    assert in_front(studio, "Problems")
    tree = settled(studio)
    awaited = len(studio.bench.problems.findings) - 3
    assert count.text() == f"{awaited + 3} reminders"
    assert f"{awaited} states await an approved reference" in lines(tree)
    assert click_line(studio, "Checklist").childCount() == 11

    studio.click("Sign off…")
    field = studio.dialog(QInputDialog).findChild(QLineEdit)
    QTest.keyClicks(field, "Reviewer")
    QTest.keyClick(field, Qt.Key.Key_Return)
    studio.wait_until(lambda: count.text() == f"{awaited + 2} reminders")
    assert studio.project.document.sign_offs["diagram"].name == "Reviewer"
    assert tree.topLevelItem(3).isExpanded()

    studio.click("Keep the text…")
    field = studio.dialog(QInputDialog).findChild(QLineEdit)
    QTest.keyClicks(field, "Writer")
    QTest.keyClick(field, Qt.Key.Key_Return)
    studio.wait_until(lambda: count.text() == f"{awaited + 1} reminders")

    added = add_url(studio.document.root, studio.project, Target("win"), "https://example.com/win.mp4")
    studio.wait_until(lambda: any(added.id in each.message for each in studio.bench.problems.findings))
    click_line(studio, "states await")
    click_line(studio, added.id)
    studio.wait_until(lambda: studio.bench.review.watch.references)
    assert (studio.window.workspaces.current, studio.bench.review.reference) == ("Review", added)


def test_findings_follow_edits_lead_to_their_causes_and_are_fixed(studio):
    studio.transport.pause()
    studio.show_panel("Problems")
    studio.bench.programme.play_scenario("no-win")
    studio.document.edit(
        "Break",
        {
            ("animations", "phases", "win", "budget_ms"): 3000,
            ("presets", "coin_spill", "config", "frequency"): 0,
            ("assets", "assets", "chip", "file"): "gone.png",
            ("timing", "phases", "win", "dismiss"): None,
            ("settings", "name"): "<b>[game todo]",
        },
    )
    click_line(studio, "its budget is 3000 ms")
    assert in_front(studio, "Animation")
    assert studio.bench.selection.phase == "win"
    studio.wait_until(lambda: studio.window.focusWidget().accessibleName() == "Duration / timing budget")
    assert studio.transport.time == studio.timeline.find_phase("win").start

    click_line(studio, "once a frame")
    assert (in_front(studio, "Emitter"), studio.bench.selection.layer) == (True, "coin_spill")
    click_line(studio, "The picture chip")
    assert studio.window.docks["Assets"].widget().rows.currentItem().text().startswith("chip")
    click_line(studio, "The game's name")
    assert studio.window.focusWidget().text() == "<b>[game todo]"

    click_line(studio, "no dismiss rule")
    popups = studio.named("Popup inventory")
    assert (popups.currentRow(), popups.currentColumn()) == (0, 2)

    settled(studio)
    studio.click("Allow 5000 ms")
    assert studio.project.animations.of("win").budget_ms == 5000
    assert not studio.named("Keep it", studio.show_panel("Problems")).isEnabled()
    assert not [line for line in lines(settled(studio)) if "budget" in line]
    studio.document.history.undo()
    assert [line for line in lines(settled(studio)) if "budget" in line]
