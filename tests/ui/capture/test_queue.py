import os

from PIL import Image

from studio.capture.formats import FORMATS
from studio.capture.job import CaptureJob
from tests.ui.capture import jobs
from ui.capture.dialog import CaptureDialog


def test_jobs_share_a_worker_and_each_tells_how_it_ended(studio):
    queue, status = studio.bench.captures, studio.window.status.capture
    first, running, dropped, second = (
        queue.run(title, work)
        for title, work in (
            ("First", jobs.process_id),
            ("Endless", jobs.endless),
            ("Dropped", jobs.endless),
            ("Second", jobs.process_id),
        )
    )
    refused = queue.run("Refused", jobs.refuse, quiet=True)
    studio.wait_until(lambda: status.bar.value() == 1)
    assert first.result().result == queue.worker.process.pid != os.getpid()
    studio.click(status.more)
    rows = status.list.rows
    assert [rows.topLevelItem(0).text(1), rows.topLevelItem(1).text(0)] == ["25%", "Dropped"]
    studio.click(rows.itemWidget(rows.topLevelItem(1), 2))
    studio.wait_until(dropped.done)
    assert dropped.result().cancelled
    assert not running.done()
    running.cancel()
    studio.wait_until(lambda: not queue.waiting)
    assert second.result().ok
    assert refused.result().error.cause == "no such round"


def test_a_killed_worker_leaves_nothing_and_the_next_job_runs(studio, tmp_path):
    (out := tmp_path / "out").mkdir()
    queue, timeline = studio.bench.captures, studio.timeline
    job = CaptureJob(
        studio.document.root,
        timeline.project,
        timeline.take,
        0,
        timeline.end,
        240,
        (1280, 720),
        out / "a.mp4",
    )
    killed, following = queue.add(job, quiet=True), queue.run("Next", jobs.process_id)
    studio.wait_until(lambda: queue.waiting[0].done)
    queue.worker.process.kill()
    studio.wait_until(following.done)
    assert "stopped unexpectedly" in killed.result().error.cause
    assert following.result().ok
    assert not list(out.iterdir())


def test_the_dialog_offers_every_format_and_refuses_a_bad_size(studio, tmp_path):
    studio.pause_at("win", 1500)
    studio.keys("Ctrl+E")
    dialog = studio.dialog(CaptureDialog)
    for row in FORMATS.values():
        dialog.kind.setCurrentText(row.title)
        assert (dialog.job.format, dialog.job.effects_alone) == (row, row.name == "sheet")
    dialog.kind.setCurrentText("MP4 video")
    dialog.frame_size.setEditText("641x360")
    assert ("must be even" in dialog.verdict.text(), dialog.go.isEnabled()) == (True, False)
    dialog.kind.setCurrentText("Screenshot sequence")
    dialog.orientation.setCurrentText("Portrait")
    dialog.frame_size.setCurrentIndex(0)
    dialog.fps.setCurrentText("1 fps")
    dialog.transparent.click()
    studio.click(dialog.go)
    studio.give_path(tmp_path / "shots")
    studio.wait_until((tmp_path / "shots").exists)
    shots = [Image.open(file) for file in sorted((tmp_path / "shots").iterdir())]
    assert {shot.size for shot in shots} == {(180, 320)}
    assert shots[0].getbbox() is None
    assert shots[9].getbbox()
