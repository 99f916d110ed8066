import multiprocessing

from PySide6.QtTest import QTest

from tests.books import book, event, publish, reveal, simple, weigh, write_lines
from tests.ffmpeg import probe
from tests.ui.driver import LEFT
from tests.ui.panels.test_rounds import click_row


def audit(studio, path, button="Choose Rounds"):
    studio.window.commands["workspace_record"].trigger()
    panel = studio.show_panel("Audit")
    studio.click(button)
    studio.give_path(path)
    studio.wait_until(lambda: panel.path == path)
    return panel


def finished(studio, panel):
    studio.wait_until(lambda: not panel.auditor.running)
    return panel.auditor.report


def turn_to(studio, page):
    tabs = studio.named("Audit page")
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(page).center())


def click_item(view, words):
    (item,) = [view.item(row) for row in range(view.count()) if view.item(row).text().startswith(words)]
    view.scrollToItem(item)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualItemRect(item).center())


def playing(studio):
    return studio.bench.programme.outside.round.id


def test_findings_plots_and_picks_play_their_rounds(open_studio, tmp_path):
    studio = open_studio("slot")
    odd = book(reveal(), event("<b>odd"), payout=0, book_id=3)
    base = [simple(0), simple(1, 20_000), simple(2), odd, '{"id": ']
    game = publish(tmp_path / "game", base=(1, base), bonus=(80, [simple(7, 2000)]))
    panel = audit(studio, weigh(game, "base", {0: 40_997, 1: 1, 2: 1, 3: 1}) / "index.json")
    assert [each.rule for each in finished(studio, panel).findings] == ["not-presented", "unreadable-round"]
    assert not panel.stale.isVisible()

    studio.choose("Market to audit against", "Great Britain")
    assert panel.stale.isVisible()
    studio.click(studio.named("Audit", panel))
    finished(studio, panel)
    assert panel.status.text().startswith("5 rounds in 2 modes, against Great Britain")
    studio.click("celebrated-loss bonus")
    assert playing(studio) == "7" and studio.transport.time > studio.timeline.wagers[0]
    studio.click("short-cycle base")
    assert playing(studio) == "0"
    click_item(panel.findings.rounds, "base 2: lasts")
    assert playing(studio) == "2"
    with studio.qtbot.waitSignal(studio.document.refused) as refusal:
        studio.click("unreadable-round base")
    assert "line 5" in refusal.args[0]

    turn_to(studio, 1)
    click_item(panel.plots.view, "Epic Win, 1 in 41,000 spins")
    assert playing(studio) == "1"
    studio.click("List them in Rounds")
    browser = studio.window.docks["Rounds"].widget()

    def listed():
        return [browser.source.table.ids[each] for each in browser.view.rounds.shown]

    studio.wait_until(lambda: listed() == ["1"])
    studio.choose("Phase or event", "Event: <b>odd")
    assert listed() == ["3"]
    studio.choose("Phase or event", "Phase: no_win")
    studio.wait_until(lambda: listed() == ["0", "2", "3"])

    studio.show_panel("Audit")
    turn_to(studio, 2)
    before = {*studio.project.scenarios}
    studio.click("Make Scenarios")
    studio.wait_until(lambda: len(studio.project.scenarios) > len(before))
    added = studio.project.scenarios.keys() - before
    assert {studio.project.scenarios[name].round.id for name in added} == {"0", "1", "3", "7"}
    assert not panel.stale.isVisible()
    studio.document.history.undo()
    assert {*studio.project.scenarios} == before
    studio.document.edit("Retime", {("timing", "phases", "no_win", "durations", "show_ms"): 2000})
    studio.wait_until(panel.stale.isVisible)


def test_cancelling_failing_and_capturing(open_studio, tmp_path):
    studio = open_studio("slot")
    many = write_lines(tmp_path / "many.jsonl.zst", *(simple(number, number) for number in range(40_000)))
    others = {*multiprocessing.active_children()}
    panel = audit(studio, many)
    studio.wait_until(lambda: panel.auditor.done > 200)
    assert studio.named("Rounds audited").value() < 50
    workers = {*multiprocessing.active_children()} - others
    studio.click("Cancel the audit")
    assert not panel.auditor.running and panel.auditor.report is None
    studio.wait_until(lambda: any(each.exitcode == 0 for each in workers))

    audit(studio, write_lines(tmp_path / "empty.jsonl"), "Audit other rounds")
    assert not finished(studio, panel) and "empty.jsonl: holds no rounds" in panel.failure.text()

    audit(studio, write_lines(tmp_path / "one.jsonl", simple(4)), "Audit other rounds")
    finished(studio, panel)
    turn_to(studio, 2)
    studio.click("Capture All")
    (folder := tmp_path / "videos").mkdir()
    with studio.qtbot.waitSignal(studio.bench.captures.finished, timeout=120_000):
        studio.give_path(folder)
    assert float(probe(folder / "longest.mp4")["video"]["duration"]) > 2


def test_a_newcomer_with_no_file_can_browse_and_audit_the_projects_own_rounds(studio, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    studio.transport.pause()
    browser = studio.show_panel("Rounds")
    studio.click("Try It on This Project's Rounds")
    studio.wait_until(lambda: browser.source and browser.source.all_read)
    table = browser.source.table
    assert len(table) == 20 + len(studio.project.scenarios) and not table.faults
    click_row(browser, table.ids.index("tie"))
    assert studio.window.commands["show_alone"].isVisible()
    studio.keys("F7")
    assert playing(studio) == "tie"
    assert not studio.window.commands["show_alone"].isVisible()
    panel = studio.show_panel("Audit")
    studio.click("Audit")
    assert not finished(studio, panel).findings
    assert "24 rounds" in panel.status.text()
