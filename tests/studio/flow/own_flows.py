"""The slot sample with routines of a studio's own, and rounds that call for them."""

from studio.project.edits import edited
from studio.timeline.nodes import Label
from tests.samples import sample
from tests.studio.flow.slot_rounds import play, slot_round, spin


def word_clip(**more):
    """A second of `{words}`, which drifts 100 px to the right."""
    return {
        "parameters": {"words": {"type": "text", "sample": "SAMPLE"}},
        "layers": {"said": {"text": {"words": "<{words}>"}}},
        "tracks": {"said.x": {"keys": [{"ms": 0, "value": 0}, {"ms": 1000, "value": 100}]}},
    } | more


def with_event(*steps, project=None, name="own", **changes):
    """`routines__NAME` adds a routine, and so on."""
    edits = {("flow", "events", name): {"steps": steps}, ("clips", "word"): word_clip()}
    edits |= {("flow", *key.split("__")): value for key, value in changes.items()}
    return edited(project or sample("slot"), edits)


def own_round(total=0, **fields):
    return slot_round(spin(events=[{"type": "own", **fields}], total=total), payout=total)


def played_with(*steps, total=0, fields=None, **options):
    return play(own_round(total, **fields or {}), with_event(*steps), **options)


def phase(*steps, name="feature", **more):
    return {"phase": name, "steps": steps} | more


def say(words, **more):
    return {"clip": "word", "given": {"words": words}} | more


def said(timeline, time):
    """Where each of the clip's texts is."""
    labels = (node for node in timeline.frame(time) if isinstance(node.content, Label))
    return {node.content.text[1:-1]: round(node.x) for node in labels if node.content.text.startswith("<")}
