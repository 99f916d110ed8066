import pytest

from tests.clip_making import BOX, keys
from tests.ui.panels.keys.hands import KeyHands

CLIP = {
    "parameters": {"far": {"type": "number", "sample": 70}, "goal": {"type": "place", "sample": [9, 9]}},
    "sections": [{"name": "intro", "ms": 400}, {"name": "outro", "ms": 600}],
    "marks": {"hit": 730},
    "layers": {"back": BOX, "box": BOX},
    "tracks": {
        "box.x": keys((0, 0), (200, 100), (600, 300)),
        "box.alpha": keys((0, 0.2), (310, 1)),
        "back.angle": keys((100, 0), (900, 90)),
    },
}


@pytest.fixture
def hands(studio):
    """With `CLIP` open, and the playhead at its start."""
    studio.document.edit("Add a clip", {("clips", "fx"): CLIP})
    studio.bench.clip_editing.open("fx")
    studio.bench.clip_editing.seek_key(0)
    return KeyHands(studio)
