"""docs/flow.md names all that a flow can use, and its example plays."""

import json
import re
from pathlib import Path

from studio.base.time import MS
from studio.flow.functions import functions_of
from studio.flow.performance import GIVEN_VALUES
from studio.presets.clip_library import clip_library
from studio.presets.library_clip_edits import as_new_clip
from studio.project.edits import edited
from studio.project.flow.parts.registry import every_part
from studio.project.flow.steps import KINDS
from studio.project.media import Media
from studio.project.templates import create_project
from tests.samples import sample
from tests.studio.flow.slot_rounds import play, slot_round, spin, texts

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs" / "flow.md").read_text(encoding="utf-8")


def test_it_names_every_step_value_function_and_action():
    named = {*re.findall(r"`([\w.]+)[`(]", PAGE)}
    offered = {
        f"{part}.{name}" for part, spec in every_part().items() for name in (*spec.actions, *spec.values)
    }
    keys = {key for kind in KINDS.values() for key in kind.model_fields}
    assert not {*offered, *keys, *GIVEN_VALUES, *functions_of(sample("slot").outline)} - named


def test_its_example_plays(tmp_path):
    create_project(tmp_path, "slot")
    events = json.loads(re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1])["events"]
    _, fly = as_new_clip(sample("slot"), Media(tmp_path, sample("slot").assets.assets), clip_library()["fly"])
    project = edited(sample("slot"), {("flow", "events"): events, **fly})
    event = {"type": "multiplierCollect", "sources": [{"cell": [4, 1], "value": 7}], "total": 9}
    timeline = play(slot_round(spin(events=[event])), project)
    phase = timeline.find_phase("collect")
    assert not timeline.notices and "×7" in texts(timeline, phase.start + 200 * MS).values()
    assert "×9" in texts(timeline, phase.end).values()
