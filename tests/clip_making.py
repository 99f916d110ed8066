"""Short ways to write a clip and to play it."""

import random

from studio.base.time import from_ms
from studio.project.edits import edited
from studio.project.project import part_of
from studio.project.safety.merging import plain
from studio.project.upgrade.steps import upgraded
from studio.timeline.clips.drawing import Drawing
from studio.timeline.clips.run import Run, Stage
from tests.samples import sample

BOX = {"solid": {"width": 100, "height": 50, "color": "#ffffff"}}


def keys(*triples, **options):
    """Each is a time and a value, and perhaps an ease."""
    return {"keys": [dict(zip(("ms", "value", "ease"), each, strict=False)) for each in triples]} | options


def with_clip(clip, template="cards", name="fx", project=None):
    return edited(project or sample(template), {("clips", name): clip})


def with_row(project, **row):
    fields = {"id": f"row{len(project.timing.cues)}", "action": "play_clip", "clip": "fx"} | row
    return edited(project, {("timing", "cues", len(project.timing.cues)): fields})


def run_of(clip, arguments=None, template="cards", orientation="landscape", **options):
    return Run(Stage.of(with_clip(clip, template), orientation), "fx", arguments, **options)


def nodes_at(run, ms):
    """By the name of the clip's layer."""
    return {node.id.partition(".")[2]: node for node in Drawing(run).nodes(from_ms(ms))}


def with_old_rows(project, *rows, **layers):
    """With tween rows, image rows and picture layers as format 1 had them, which the upgrade makes clips."""
    files = {file: plain(content) for file, content in project.files().items()}
    cues = files["timing.json"]["cues"]
    cues += [{"id": f"old{len(cues) + number}"} | row for number, row in enumerate(rows)]
    files["layout.json"]["layers"] |= layers
    changed = {file: data for file, data in upgraded(files).items() if data is not files.get(file)}
    changed |= {file: changed.get(file, files[file]) for file in ("timing.json", "layout.json")}
    return edited(project, {tuple(filter(None, part_of(file))): data for file, data in changed.items()})


def crowded(layers):
    """Each layer has five tracks of ten keys, and all of them move all the time."""
    ranges = {"x": (-500, 500), "y": (-300, 300), "angle": (0, 90), "scale": (0.5, 1), "alpha": (0.5, 1)}
    dice, names = random.Random(layers), [f"box{number}" for number in range(layers)]
    tracks = {
        f"{name}.{own}": keys(*((ms, dice.uniform(*span), "Sine.easeInOut") for ms in range(0, 2000, 200)))
        for name in names
        for own, span in ranges.items()
    }
    return {"sections": [{"name": "main", "ms": 2000}], "layers": dict.fromkeys(names, BOX), "tracks": tracks}
