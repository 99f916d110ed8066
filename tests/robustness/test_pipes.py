"""What a shell pipes in is read as a file is."""

import json
import shutil
import sys

import pytest

from studio.project.storage import load_project
from tests.samples import sample, sample_root, traces, winstage

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdin")


@pytest.mark.parametrize("indent", [None, 2])
def test_rounds_may_be_piped_in(indent):
    rounds = [sample().scenarios[name].model_dump(mode="json") for name in ("win", "tie")]
    text = "\ufeff" + "\r\n".join(json.dumps(each, indent=indent) for each in rounds)
    piped = winstage("trace", sample_root(), "--rounds", "/dev/stdin", input=text).stdout.splitlines()
    direct = [traces(sample_root(), "--scenario", name)[0] for name in ("win", "tie")]
    assert [json.loads(line)["final"] for line in piped] == [each["final"] for each in direct]


def test_a_config_may_be_piped_in_up_to_the_limit(tmp_path):
    root = shutil.copytree(sample_root(), tmp_path / "game")
    command = ("preset", "import", root, "/dev/stdin", "--name", "piped")
    assert "limit of 1 MB" in winstage(*command, input=" " * (2**20 + 1), status=2).stderr
    winstage(*command, input="\ufeffthis.add.particles(0, 0, 'coins', {\r\n lifespan: 900 });")
    assert load_project(root).presets["piped"].config == {"lifespan": 900}
