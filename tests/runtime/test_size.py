"""What the core and one host add to a game, minified and gzipped, without the engine and Phaser's emitter."""

import gzip
from importlib.resources import files

import pytest

from tests.runtime.bundles import bundle

AIM_BYTES = 20_000
MOST_BYTES = {"pixi": 23_800, "phaser": 24_500}
"""Lower these as the runtime shrinks, until they meet the aim."""


@pytest.fixture(scope="module", params=MOST_BYTES)
def weighed(request):
    code = bundle(files("studio.handoff") / "runtime" / f"{request.param}.js", "pixi.js", "phaser")
    return request.param, len(gzip.compress(code))


def test_it_does_not_grow(weighed):
    host, size = weighed
    assert size <= MOST_BYTES[host]


@pytest.mark.xfail(strict=True, reason="the runtime is still larger than its aim")
def test_it_meets_the_aim(weighed):
    assert weighed[1] <= AIM_BYTES
