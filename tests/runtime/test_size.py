"""What the core and one host add to a game.

The method: esbuild bundles and minifies all that the host's module imports, at once or lazily, but for the
engine, Phaser's emitter, and what only a show with skeletons loads.
That is gzipped at level 9, and a kilobyte is 1,000 bytes.
"""

import gzip
import re
from importlib.resources import files

import pytest

from tests.runtime.bundles import bundle

MOST_BYTES = 20_000
_FOR_SKELETONS = ("./skeletons.js", "./spine-phaser.js", "./spine-pixi.js")


@pytest.mark.parametrize("host", ["phaser", "pixi"])
def test_the_core_and_one_host_are_at_most_20_kb_gzipped(host):
    code = bundle(files("studio.handoff") / "runtime" / f"{host}.js", "pixi.js", "phaser", *_FOR_SKELETONS)
    left_out = re.findall(rb'(?:from|import\(?)"([\w./]+)"', code)
    assert {name.partition(b"/")[0] for name in left_out} <= {b"phaser", b"pixi.js", b"."}
    assert len(gzip.compress(code)) <= MOST_BYTES
