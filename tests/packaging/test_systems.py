"""What differs between systems, as far as any one of them can show it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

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
