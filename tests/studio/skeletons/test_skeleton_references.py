"""References and packs follow skeletons."""

import json
import shutil

import pytest

from studio.flow.lone_clip import lone_take
from studio.handoff.pack import export_pack
from studio.project.edits import edited
from studio.project.intake.skeleton_facts import fresh_facts
from studio.project.media import Media
from studio.references.record import Recipe
from studio.references.replay import Replay, Span
from studio.references.restore import restore
from studio.references.stale_reasons import changes
from studio.references.staleness import Judge
from studio.skeletons.runtimes import runtimes_folder
from tests.clip_making import BOX, with_clip
from tests.handing_off import approved
from tests.packs import exact_output, packed_output
from tests.skeleton_making import gem, puppet, skeleton_clip, with_skeleton, write_atlas, write_skeleton

RECIPE = Recipe(replay=Replay(take=lone_take("fx")), span=Span.of_phase("clip"), fps=10, size=(160, 90))
LAYERS = ("clips", "fx", "layers")
RIDER = {"rider": BOX | {"parent": "rig", "seat": {"name": "hand"}}}


@pytest.fixture
def shown(rigged):
    clip = skeleton_clip("puppet", {"animation": "wave"}, ms=600, layers=RIDER)
    return rigged[0], with_clip(clip, project=rigged[1])


def bend(root, asset):
    (root / asset.file).write_text((root / asset.file).read_text().replace('"value": 70', '"value": 20'))


def repaint(root, asset):
    write_atlas((root / asset.atlas).parent, colour=(0, 255, 0))


def recut(root, asset):
    (root / asset.atlas).write_text((root / asset.atlas).read_text().replace("2,2,60,60", "2,2,40,40"))


@pytest.mark.parametrize("save_over", [bend, repaint, recut])
def test_a_changed_file_makes_it_stale_and_the_pack_has_the_approved_one(shown, tmp_path, qapp, save_over):
    root, project = shown
    reference, seen = approved(root, project, RECIPE), exact_output(root, project, RECIPE)
    save_over(root, project.assets.assets["puppet"])
    assert exact_output(root, project, RECIPE) != seen and Judge(root, project).is_stale(reference.current)
    judge = Judge(root, edited(project, fresh_facts(project, Media(root, project.assets.assets))))
    assert ["puppet" in str(each) for each in changes(judge, reference.current)] == [True]
    manifest = export_pack(root, judge.project, tmp_path / "pack").manifest
    assert packed_output(tmp_path / "pack", manifest.references[0]) == seen
    restored = edited(judge.project, restore(judge, reference.current))
    assert exact_output(root, restored, RECIPE) == seen and not Judge(root, restored).is_stale(
        reference.current
    )


def test_it_is_judged_with_no_runtime(shown):
    root, project = shown
    version = approved(root, project, RECIPE).current
    shutil.rmtree(runtimes_folder())
    edits = {
        (*LAYERS, "rig", "skeleton", "skin"): "blue",
        (*LAYERS, "rig", "skeleton", "plays", 0, "speed"): 2,
        (*LAYERS, "rider", "seat", "name"): "arm",
        (*LAYERS, "rider", "x"): 5,
    }
    assert not Judge(root, project).is_stale(version)
    assert all(Judge(root, edited(project, dict([each]))).is_stale(version) for each in edits.items())


def test_a_skeleton_that_no_approval_shows_does_not_ship(shown, tmp_path, qapp):
    root, project = shown
    project = with_skeleton(root, project, write_skeleton(tmp_path / "art", "secret", gem("4.2", "swell")))
    late = {"skeleton": {"asset": "secret", "plays": [{"animation": "swell"}]}, "alpha": 0}
    project = edited(project, {(*LAYERS, "late"): late})
    approved(root, project, RECIPE)
    manifest = export_pack(root, project, pack := tmp_path / "pack").manifest
    assert packed_output(pack, manifest.references[0]) == exact_output(root, project, RECIPE)
    shipped = [json.loads(each.read_text()) for each in pack.rglob("*.json")]
    assert puppet(physics=True) in shipped and gem("4.2", "swell") not in shipped


def test_approvals_that_heard_an_unseen_skeletons_event_at_other_times_disagree(shown, tmp_path, qapp):
    root, project = shown
    unseen = skeleton_clip("puppet", {"animation": "wave"}, ms=600, alpha=0)
    project = with_clip(unseen | {"sounds": {"thud": {"key": "card_flip", "at": "rig_hit"}}}, project=project)
    project = with_clip(skeleton_clip("puppet", {"animation": "wave"}, ms=600), name="seen", project=project)
    heard = approved(root, project, RECIPE).id, exact_output(root, project, RECIPE)
    later = json.loads(json.dumps(puppet(physics=True)).replace('0.25, "name"', '0.4, "name"'))
    project = with_skeleton(root, project, write_skeleton(tmp_path / "later", "puppet", later))
    recipe = RECIPE.model_copy(update={"replay": Replay(take=lone_take("seen"))})
    outputs = dict([heard, (approved(root, project, recipe).id, exact_output(root, project, recipe))])
    references = export_pack(root, project, pack := tmp_path / "pack").manifest.references
    assert references and all(packed_output(pack, each) == outputs[each.id] for each in references)
