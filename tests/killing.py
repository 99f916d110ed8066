"""Kills real processes in saves, captures and approvals, and opens the project after each.

    python -m tests.killing 200

Each victim is forked from this process, which has everything imported. It reports its Nth change to the
disk, and is killed there or up to a millisecond later, which may be in the middle of a write.
"""

import json
import os
import random
import signal
import sys
import time
import traceback
from collections import Counter
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from studio.project.edits import ABSENT, edited
from studio.project.safety.journal import STAGING
from studio.project.storage import load_project, save_project
from studio.project.stored import read_stored
from studio.project.templates import create_project
from studio.references.content_hashes import Contents
from studio.references.kept_inputs import frozen_project
from studio.references.store import load_references, require_intact
from ui.cli.ref import app

WRITES = {"open", "os.rename", "os.remove", "os.mkdir", "os.rmdir"}
WARM = """ui.drawing.offscreen ui.cli.takes ui.cli.projects studio.references.capturing
studio.references.outside_versions studio.references.review studio.capture.video rich.progress av filelock"""
CLIP = ["--scenario", "win", "--phase", "hole", "--to", "200", "--fps", "10", "--size", "160x90"]


def run(work, within, stop_at=None, late_s=0.0):
    """How many changes under `within` it began, and whether it was killed."""
    hearing, telling = os.pipe()
    if (child := os.fork()) == 0:
        be_victim(work, str(within), telling, None if late_s else stop_at)
    os.close(telling)
    heard = 0
    while os.read(hearing, 1):
        heard += 1
        if heard == stop_at:
            time.sleep(late_s)
            os.kill(child, signal.SIGKILL)
    os.close(hearing)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL), status
    return heard, status != 0


def be_victim(work, within, telling, wait_at):
    told = 0

    def hook(event, arguments):
        nonlocal told
        if event not in WRITES or (event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            return
        if str(arguments[0]).startswith(within):
            os.write(telling, b".")
            if (told := told + 1) == wait_at:
                signal.pause()

    try:
        sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
        sys.addaudithook(hook)
        work()
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
        os._exit(1)
    os._exit(0)


def records(root):
    """Every record, once all that it points at has been found whole."""
    references, broken = load_references(root)
    assert not broken, broken
    for version in (version for reference in references for version in reference.versions):
        require_intact(root, version)
        assets, contents = frozen_project(root, version.captured).assets.assets, Contents(root)
        assert all(contents.of(assets[key]) == content for key, content in version.captured.media.items())
    return [each for one in references for each in one.versions], [
        each for one in references for each in one.history
    ]


def save(root, number, attack):
    old = load_project(root)
    changes = {
        ("settings", "name"): f"Game {number}",
        ("timing", "phases", "win", "durations", "show_ms"): 3000 + number,
        ("presets", "coin_spill", "config", "gravityY"): 1000 + number,
        **{("scenarios", name): ABSENT for name in old.scenarios if name.startswith("copy")},
        ("scenarios", f"copy-{number}"): old.scenarios["tie"],
    }
    new = edited(old, changes)
    attack(lambda: save_project(new, root, old))
    without_writing = read_stored(root).project
    assert without_writing in (old, new)
    assert load_project(root) == without_writing
    assert not (root / STAGING).exists()
    return without_writing == new


def command(root, arguments, attack, grows):
    project, before = load_project(root), records(root)
    attack(lambda: app([arguments[0], str(root), *arguments[1:]], standalone_mode=False))
    after = records(root)
    assert load_project(root) == project and after[1 - grows] == before[1 - grows]
    assert before[grows] in (after[grows], after[grows][:-1])
    return after != before


def capture(root, number, attack):
    """Every other one is a project's first, which also has to keep the values and the art."""
    if number % 2:
        with TemporaryDirectory(dir=root.parent) as fresh:
            create_project(Path(fresh), "cards")
            return command(Path(fresh), ["add", *CLIP], attack, grows=0)
    return command(root, ["add", *CLIP], attack, grows=0)


def approval(root, number, attack):
    ref_id = load_references(root).references[0].id
    return command(root, ["approve", ref_id, "--by", "Producer", "--comment", str(number)], attack, grows=1)


def trial(job, folder, number, stop_at=None, late_s=0.0):
    ran = []
    is_new = job(folder / "game", number, lambda work: ran.extend(run(work, folder, stop_at, late_s)))
    return *ran, is_new


def main(kills, folder):
    for name in ("TMPDIR", "XDG_CACHE_HOME", "XDG_STATE_HOME"):
        os.environ[name] = str(folder)
    sys.modules["tempfile"].tempdir = None
    for module in WARM.split():
        import_module(module)
    create_project(folder / "game", "cards")
    chance, jobs, counts, number = random.Random(1), [save, capture, approval], Counter(), 8
    trial(capture, folder, 0)
    lengths = {(job, odd): trial(job, folder, 2 + odd)[0] for job in jobs for odd in (0, 1)}
    while counts.total() < kills:
        job, number = jobs[counts.total() % len(jobs)], number + 1
        stop_at, late_s = (
            chance.randint(1, lengths[job, number % 2]),
            chance.choice([0, chance.random() / 1000]),
        )
        _, killed, is_new = trial(job, folder, number, stop_at, late_s)
        assert killed or is_new
        counts[f"{job.__name__}, {'new' if is_new else 'old'} state"] += killed
    assert all(trial(job, folder, number * 2)[2] for job in jobs), "what the kills left is in the way"
    print(json.dumps(dict(sorted(counts.items())), indent=2))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(int(sys.argv[1]), Path(scratch))
