"""What differs between systems, as far as any one of them can show it."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from studio.base import replacing

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("system", "printed"), [("win32", "ゲーム".encode()), ("linux", rb"\u30b2\u30fc\u30e0")]
)
def test_a_pipe_with_an_old_code_page_carries_any_name(system, printed):
    code = f"import sys, ui.cli.streams as s; sys.platform = {system!r}; s.widen_streams(); print('ゲーム')"
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=narrow, capture_output=True)
    assert done.stdout.strip() == printed


@pytest.mark.parametrize(("refusals", "left"), [(3, "new"), (100, "old")])
def test_on_windows_a_busy_file_is_waited_for_but_not_for_ever(tmp_path, monkeypatch, refusals, left):
    busy = iter(range(refusals))

    class Scanned(type(tmp_path)):
        def replace(self, target):
            if next(busy, None) is not None:
                raise PermissionError
            return super().replace(target)

    finished, target = Scanned(tmp_path / "finished"), tmp_path / "target"
    finished.write_text("new")
    target.write_text("old")
    monkeypatch.setattr(sys, "platform", "win32")
    if left == "old":
        with pytest.raises(PermissionError):
            replacing.replace_file(finished, target)
    else:
        replacing.replace_file(finished, target)
    assert target.read_text() == left


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize("status", [0, 3])
def test_the_mac_launcher_waits_only_after_a_failure(tmp_path, status):
    folder, programs = tmp_path / "my clone", tmp_path / "bin"
    folder.mkdir()
    programs.mkdir()
    (programs / "python3").symlink_to(sys.executable)
    (programs / "dirname").symlink_to(shutil.which("dirname"))
    launcher = shutil.copy(ROOT / "packaging/Winstage.command", folder)
    (folder / "run.py").write_text(f"import sys; print(sys.argv[1:]); sys.exit({status})")
    done = subprocess.run(
        [launcher, "a b"], env={"PATH": programs}, input="\n", capture_output=True, text=True
    )
    assert (done.returncode, "Press Return" in done.stdout) == (status, bool(status))
    assert done.stdout.startswith("['a b']")


@pytest.mark.parametrize(
    ("machine", "package", "version", "allowed"),
    [
        (("linux", "aarch64", "3.11"), "PySide6-Essentials", "6.10.3", False),
        (("linux", "aarch64", "3.11"), "PySide6-Essentials", "6.8.0.2", True),
        (("linux", "aarch64", "3.12"), "PySide6-Essentials", "6.12.1", True),
        (("linux", "x86_64", "3.11"), "PySide6-Essentials", "6.12.1", True),
        (("darwin", "x86_64", "3.13"), "numba", "0.63.0", False),
        (("darwin", "x86_64", "3.13"), "numba", "0.62.1", True),
        (("darwin", "arm64", "3.14"), "numba", "0.63.0", True),
    ],
)
def test_versions_that_fail_on_a_machine_are_kept_off_that_one_alone(machine, package, version, allowed):
    markers = dict(zip(("sys_platform", "platform_machine", "python_version"), machine, strict=True))
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    needs = [need for need in map(Requirement, listed) if not need.marker or need.marker.evaluate(markers)]
    assert all(version in need.specifier for need in needs if need.name == package) == allowed


def test_every_task_has_ended_before_qts_loop_does():
    """Python 3.14 hangs on one that has not. Each of these starts another as it is cancelled."""
    code = """
import asyncio
from ui.event_loop import run_on_qt

async def linger(heirs):
    try:
        while True:
            await asyncio.sleep(0)
    finally:
        print(heirs)
        if heirs:
            asyncio.ensure_future(linger(heirs - 1))
            await asyncio.sleep(0.01)

async def main():
    asyncio.ensure_future(linger(2))
    await asyncio.sleep(0.01)

run_on_qt(main())
"""
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, cwd=ROOT, env=offscreen, capture_output=True, text=True, timeout=60)
    assert (done.stdout.split(), done.stderr) == (["2", "1", "0"], "")
