"""Skeleton layers in a pack, played through each engine's own Spine plug-in."""

import pytest

from studio.handoff.pack import export_pack
from studio.project.storage import load_project
from studio.project.templates import create_project
from tests.clip_making import with_clip
from tests.runtime.engines import PLUGINS, run_in_engine
from tests.runtime.example_game import example_game
from tests.runtime.frames import Studio, failures, judged
from tests.skeleton_making import gem, needle_skel, puppet, skeleton_clip, with_skeleton, write_skeleton

WAVE = {"animation": "wave", "loop": True}
BOX = {"solid": {"width": 70, "height": 40, "color": "#40ff80"}, "parent": "rig", "x": 30, "y": -20}
RIDERS = {
    "on_a_bone": BOX | {"seat": {"name": "hand"}},
    "on_a_slot": BOX | {"seat": {"kind": "slot", "name": "label"}, "y": 50, "angle": 30},
    "within": BOX | {"parent": "on_a_slot", "scale": 0.5, "mask": {"width": 60, "height": 60}},
}
MIXED = (
    WAVE | {"speed": 1.5},
    {"animation": "swell", "track": 1, "at": 300, "mix_ms": 200},
    {"animation": "hop", "at": 900, "mix_ms": 400},
    {"animation": "wave", "mix_ms": 200, "speed": None},
)
_MARKS = """async ([pack, clip]) => {
  const show = await openPack(pack, { muted: true });
  const [run, heard] = [show.play(clip), []];
  let ms = 0;
  for (const mark of ['rig_hit', 'rig_all_done']) run.on(mark, () => heard.push([mark, ms]));
  while ((ms += 50) < 2100) show.update(50);
  show.destroy();
  return heard;
}"""
_LEFT_BEHIND = """async (pack) => {
  const { sys, children } = engine.target;
  const { text, json, binary, custom } = sys?.cache ?? {};
  const caches = sys ? [text, json, binary, ...Object.values(custom)] : [];
  const keys = () => [sys?.textures.getTextureKeys() ?? [], ...caches.map((each) => each.getKeys())];
  const count = () => [children, ...keys()].map((each) => each.length);
  const before = count();
  const show = await openPack(pack, { muted: true });
  show.play('riders');
  show.update(100);
  pixels();
  const during = count();
  await show.reload();
  show.update(100);
  pixels();
  show.destroy();
  await new Promise((later) => setTimeout(later, 50));
  pixels();
  return [before, during, count()];
}"""
_REFUSAL = "([pack, options]) => openPack(pack, options).then(() => '', (error) => error.message)"


def packed(tmp_path, version, pack="pack"):
    create_project(root := tmp_path / f"{pack} game", "slot")
    project, art = load_project(root), tmp_path / f"{pack} art"
    files = [
        write_skeleton(art, "puppet", puppet(version, physics=version != "4.1")),
        write_skeleton(art / "pma", "pma", puppet(version), premultiplied=True),
        write_skeleton(art, "titles", gem(version, "big_win_in", "super_win_static", "mega_win_in")),
    ]
    if pack == "pack":
        files.append(write_skeleton(art, "needle", needle_skel(version)))
    for file in files:
        project = with_skeleton(root, project, file)
    by_tier = skeleton_clip("titles", {"animation": "{tier}_in", "at": "tier_up", "loop": True}, ms=1000)
    money = {"amount": {"type": "money", "sample": 5500}, "bet": {"type": "money", "sample": 100}}
    sheared = skeleton_clip("pma", WAVE, parent="group", angle=40, alpha=0.7, tint="#ffc080", flip_x=True)
    sheared["layers"] = {"group": {"scale_x": 1.6}, **sheared["layers"]}
    clips = {
        "mixed": skeleton_clip("puppet", *MIXED, skin="blue"),
        "riders": skeleton_clip("puppet", WAVE, layers=RIDERS, scale=1.2, angle=-15),
        "sheared": sheared,
        "by_tier": by_tier | {"parameters": money, "tiers": {"section": "main"}},
        **({"binary": skeleton_clip("needle", {"animation": "turn"})} if pack == "pack" else {}),
    }
    for name, clip in clips.items():
        project = with_clip(clip, name=name, project=project)
    export_pack(root, project, tmp_path / pack, draft=True)
    studio = Studio(tmp_path, pack, root, project)
    return [studio.case(name, "landscape", 5) for name in clips]


@pytest.mark.parametrize(("engine", "version"), PLUGINS)
def test_the_games_plugin_shows_what_the_studio_does(qapp, spine, tmp_path, engine, version):
    cases, options = packed(tmp_path, version), PLUGINS[engine, version]
    if version == "4.2":
        cases += packed(tmp_path, "4.1", "older")[1:]  # The two mix a sequence out differently.
    else:
        packed(tmp_path, "4.2", "older")
    verdicts = judged(engine, tmp_path, cases, **options)
    print(*(f"{each.decibels:.1f} dB: {each.name}" for each in verdicts[:5]), sep="\n")
    assert failures(verdicts) == [] and len(verdicts) == 5 * len(cases)

    calls = [(_MARKS, ["pack", "riders"]), (_LEFT_BEHIND, "pack"), (_REFUSAL, ["older", {}])]
    heard, (before, during, after), refusal = run_in_engine(engine, tmp_path, calls, **options)
    assert heard == [["rig_hit", 250], ["rig_all_done", 1000], ["rig_hit", 1250], ["rig_all_done", 2000]]
    assert before == after != during
    assert (
        refusal == ""
        if version == "4.2"
        else f"Spine 4.2, and the game's plug-in is for {version}" in refusal
    )


@pytest.mark.parametrize("engine", ["phaser3", "pixi"])
def test_a_game_without_the_plugin_is_told(qapp, spine, tmp_path, engine):
    packed(tmp_path, "4.2")
    (refusal,) = run_in_engine(engine, tmp_path, [(_REFUSAL, ["pack", {}])])
    assert "this show has skeletons" in refusal


def test_the_example_game_plays_them(qapp, spine, tmp_path):
    packed(tmp_path, "4.2")
    with example_game(tmp_path / "pack") as game:
        for engine in ("phaser3", "pixi"):
            game.open(engine, "binary")
            red, _, blue = game.stage().transpose(2, 0, 1)
            assert ((blue > 150) & (blue > 1.5 * red)).sum() > 300
