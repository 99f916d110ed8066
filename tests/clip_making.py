"""Short ways to write a clip and to play it."""

from studio.base.time import from_ms
from studio.project.edits import edited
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
