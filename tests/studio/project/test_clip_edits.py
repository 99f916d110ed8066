"""An edit reuses what was worked out for the parts that it leaves. Nobody can tell from the outcome."""

import random

import pytest

from studio.base.errors import InputError
from studio.project.edits import ABSENT, edited
from studio.timeline.clips.run import Run, Stage
from tests.clip_making import BOX, keys, nodes_at, with_clip

FAR = {"parameter": "far"}
CLIP = {
    "parameters": {"far": {"type": "number", "sample": 5}},
    "marks": {"hit": 100},
    "layers": {"group": {"y": FAR}, "box": BOX | {"parent": "group", "portrait": {"x": 40}}},
    "tracks": {
        "box.x": keys((0, 0), (500, FAR)),
        "box.width": keys((0, 10), (500, 90)),
        "group.angle@hit": keys((0, 0), (300, 45)),
        "group.place": keys((0, "shoe"), (500, [0, 0])),
    },
}
EDITS = [
    (path, value)
    for path, values in {
        ("parameters", "far"): [ABSENT, {"type": "text", "sample": "a"}, {"type": "number", "sample": 70}],
        ("marks", "hit"): [ABSENT, 200],
        ("layers", "box"): [ABSENT, {}, BOX | {"x": 9, "portrait": {"x": -30}}, BOX | {"parent": "group"}],
        ("layers", "group"): [ABSENT, {"drives": ""}, {"parent": "box"}, {"x": FAR}, {}],
        ("tracks", "box.x"): [ABSENT, keys((0, 3), (400, 8)), keys((0, FAR))],
        ("tracks", "box.width"): [ABSENT, keys((0, 20))],
        ("tracks", "group.angle@hit"): [ABSENT, keys((0, 5))],
    }.items()
    for value in values
]


def outcome(change):
    try:
        return change()
    except InputError as error:
        return str(error)


@pytest.mark.parametrize("seed", range(6))
def test_an_edited_clip_is_judged_and_played_as_if_it_had_just_been_read(seed):
    dice, project, refused = random.Random(seed), with_clip(CLIP), 0
    for _ in range(30):
        (part, name), value = dice.choice(EDITS)
        data = {"parameters": {}, "marks": {}, "tracks": {}} | project.clips["fx"].model_dump(mode="json")
        data[part] = {key: each for key, each in (data[part] | {name: value}).items() if each is not ABSENT}
        fresh = outcome(lambda data=data: with_clip(data))
        reused = outcome(lambda a=project, b=("clips", "fx", part, name), c=value: edited(a, {b: c}))
        if isinstance(fresh, str):
            assert reused == fresh
            refused += 1
            continue
        project, orientation = reused, dice.choice(["landscape", "portrait"])
        arguments = dice.choice([{}, {"far": 33}])
        runs = (Run(Stage.of(each, orientation), "fx", arguments) for each in (fresh, reused))
        assert nodes_at(next(runs), 250) == nodes_at(next(runs), 250)
    assert 0 < refused < 30
