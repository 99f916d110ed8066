"""A 720p frame of 15 winning symbols, a big win skeleton and 500 coins, beside Spine in Pixi 8."""

from statistics import median

from studio.base.time import SECOND
from studio.flow.build import build_timeline
from studio.flow.lone_clip import lone_take
from studio.project.edits import edited
from tests.benchmark.drawing import frame_seconds
from tests.benchmark.frames import spread_config
from tests.benchmark.rows import faster, target
from tests.clip_making import with_clip
from tests.outside import SHARED
from tests.referencing import new_project
from tests.runtime.engines import PLUGINS, run_in_engine
from tests.skeleton_making import adopt_runtimes, puppet, with_skeleton, write_skeleton

COINS, FRAMES = 500, 60
_SYMBOLS = ("h1", "h2", "h3", "h4", "h5", "l1", "l2", "l3", "l4")
# The plug-in alone, as a game has it. Reading one pixel makes the drawing finish.
_RACE = """async ({ rigs, coins, frames }) => {
  const { PIXI, app, target, options: { spine } } = engine;
  for (const { file, atlas } of rigs) await PIXI.Assets.load([file, atlas]);
  const objects = rigs.map(({ file, atlas, animation, x, y, scale, lead }) => {
    const object = target.addChild(spine.Spine.from({ skeleton: file, atlas, autoUpdate: false }));
    Object.assign(object, { x: 640 + x, y: 360 + y, scale });
    object.state.setAnimation(0, animation, true);
    object.update(lead);
    return object;
  });
  const { source } = await PIXI.Assets.load('/game/art/coins.png');
  const spill = target.addChild(new PIXI.ParticleContainer());
  for (let n = 0; n < coins; n++) {
    const texture = new PIXI.Texture({ source, frame: new PIXI.Rectangle(64 * (n % 10), 0, 64, 64) });
    const [x, y, rotation] = [Math.random() * 1280, Math.random() * 720, Math.random() * 1.4 - 0.7];
    spill.addParticle(new PIXI.Particle({ texture, x, y, rotation, anchorX: 0.5, anchorY: 0.5 }));
  }
  const { gl } = app.renderer;
  return Array.from({ length: frames + 10 }, () => {
    const began = performance.now();
    for (const object of objects) object.update(1 / 60);
    for (const coin of spill.particleChildren) coin.x += 0.03;
    app.render();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return (performance.now() - began) / 1000;
  }).slice(10);
}"""


def cast(folder):
    """Each skeleton's file, animation and scale: the symbols, and then the big win."""
    if (real := SHARED / "spine").is_dir():
        symbols = [(real / f"symbols/{name}.json", name, 0.135) for name in _SYMBOLS]
        return symbols, (real / "bigwin/mm_bigwin.json", "big_win_idle", 1)
    file = write_skeleton(folder / "art", "puppet", puppet())
    return [(file, "wave", 0.5)], (file, "wave", 3)


def scene(folder):
    """No two symbols are at one moment of one animation, so each is posed."""
    (root, project), (symbols, title) = new_project(folder / "game"), cast(folder)
    cells = [(symbols[at % len(symbols)], 156 * (at % 5 - 2), 156 * (at // 5 - 1)) for at in range(15)]
    layers, rigs = {}, []
    for number, ((file, animation, scale), x, y) in enumerate([*cells, (title, 0, 0)]):
        if file.stem not in project.assets.assets:
            project = with_skeleton(root, project, file)
        asset, place, ms = project.assets.assets[file.stem], {"x": x, "y": y, "scale": scale}, 20 * number
        plays = [{"animation": animation, "loop": True, "at": ms}]
        layers[f"rig{number}"] = place | {"skeleton": {"asset": file.stem, "plays": plays}}
        files = {"file": f"/game/{asset.file}", "atlas": f"/game/{asset.atlas}"}
        rigs.append(place | files | {"animation": animation, "lead": 1 - (ms + 10 * 1000 / 60) / 1000})
    layers["coins"] = {"y": 80, "emitter": {"preset": "coin_spill"}}
    project = edited(project, {("presets", "coin_spill", "config"): spread_config(COINS)})
    clip = {"sections": [{"name": "main", "ms": 4000}], "layers": layers}
    return root, build_timeline(with_clip(clip, project=project), lone_take("fx")), rigs


def measure(folder):
    adopt_runtimes()
    root, timeline, rigs = scene(folder)
    race = [(_RACE, {"rigs": rigs, "coins": COINS, "frames": FRAMES})]
    (theirs,) = run_in_engine("pixi", folder, race, **PLUGINS["pixi", "4.2"])
    times = sorted(frame_seconds(timeline, SECOND, FRAMES, root))
    work = f"A 720p frame of 15 Spine symbols, a Spine big win and {COINS} coins"
    faster(work, median(times), "Spine in Pixi 8", median(theirs), 2, 5)
    slow = times[FRAMES * 9 // 10]
    target("The same, its 90th percentile", f"{1000 * slow:.1f} ms", aim=("one refresh", slow <= 1 / 60))
