import subprocess
import sys

import pytest

from studio.capture.staging import staged

HALFWAY = """
import sys, pathlib
from studio.capture.staging import staged
with staged(pathlib.Path(sys.argv[1])) as partial:
    partial.write_text("half")
    print(flush=True)
    input()
"""


@pytest.mark.parametrize("next_folder", ["here", "elsewhere"])
def test_the_next_capture_sweeps_a_killed_one_and_spares_a_running_one(tmp_path, next_folder):
    def capture():
        with staged(tmp_path / next_folder / "next.png") as partial:
            partial.write_text("whole")
        return [file.read_text() for file in tmp_path.rglob("killed.mp4")]

    for folder in ("here", "elsewhere"):
        (tmp_path / folder).mkdir()
    command = [sys.executable, "-c", HALFWAY, tmp_path / "here/killed.mp4"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        assert capture() == ["half"]
        process.kill()
    assert not (tmp_path / "here/killed.mp4").exists()
    assert capture() == []
    assert list(tmp_path.glob("*/*")) == [tmp_path / next_folder / "next.png"]
