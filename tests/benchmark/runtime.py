"""The runtime's 500 tracks, and Phaser's own tweens on the same keys, in turn in one page."""

from statistics import median

from studio.handoff.show.package import write_package
from tests.benchmark.rows import target
from tests.clip_making import crowded, with_clip
from tests.runtime.core import show_of
from tests.runtime.engines import run_in_engine

# Neither side draws. Each pass is 108 frames, which is as long as the keys last.
_RACE = """async (tracks) => {
  const { openShow } = await import('/pack/runtime/show.js');
  let drawn;
  const host = { load: async () => {}, draw: (nodes) => (drawn = nodes), destroy() {} };
  const show = await openShow(host, '/pack/show.json', { sound: { play() {} } });
  const scene = engine.target;
  scene.tweens.getDelta = () => 1000 / 60;
  const boxes = {};
  const timed = (update) => {
    const began = performance.now();
    for (let frame = 0; frame < 108; frame++) update();
    return (performance.now() - began) / 108;
  };
  const [ours, theirs] = [[], []];
  for (let pass = 0; pass < 150; pass++) {
    const run = show.play('fx');
    ours.push(timed(() => show.update(1000 / 60)));
    run.stop();
    // One tween for each box and key. Making them is not timed.
    let spent = 0;
    for (let key = 1; key < 10; key++) {
      const props = {};
      for (const [name, { keys }] of Object.entries(tracks)) {
        const [box, property] = name.split('.');
        (props[box] ??= {})[property] = keys[key].value;
      }
      for (const box in props) {
        const targets = (boxes[box] ??= scene.add.rectangle(0, 0, 100, 50));
        scene.tweens.add({ targets, props: props[box], duration: 200, ease: 'Sine.easeInOut' });
      }
      scene.tweens.update();
      const began = performance.now();
      for (let frame = 0; frame < 12; frame++) scene.tweens.update();
      spent += performance.now() - began;
      scene.tweens.killAll();
    }
    theirs.push(spent / 108);
  }
  return { ours, theirs, ends: [drawn[7].angle, boxes.box7.angle] };
}"""


def measure(folder):
    project = with_clip(clip := crowded(100))
    write_package(folder / "pack", project, show_of(project))
    (found,) = run_in_engine("phaser3", folder, [(_RACE, clip["tracks"])])
    assert abs(found["ends"][0] - found["ends"][1]) < 0.5, found["ends"]
    ours, theirs = (median(found[side][50:]) for side in ("ours", "theirs"))
    share = ours / theirs
    target(
        "The runtime updates 500 tracks",
        f"{ours * 1000:.0f} µs",
        f"Phaser's tweens, {theirs * 1000:.0f} µs",
        f"{share:.2f} of the time",
        ("no more", share <= 1),
        ("half", share <= 0.5),
    )
