// What a Phaser game does to a show. Each gives what it saw, for test_phaser.py to judge.

const listeners = (emitter) => emitter.eventNames().reduce((sum, name) => sum + emitter.listenerCount(name), 0);
const random = Math.random;
const BACKGROUND = ['background', { width: 1280, height: 720 }];
const BIG_WIN = ['big_win', { amount: 5500, bet: 100 }];

function census({ sys } = engine.target) {
  engine.render();
  const { game, textures, anims, renderer } = sys;
  return {
    objects: sys.displayList.length + sys.updateList.length,
    textures: textures.getTextureKeys().length,
    glTextures: renderer.glTextureWrappers?.length,
    animations: anims.anims.size,
    listeners: [sys.events, game.events, textures, anims, renderer].map(listeners),
    fonts: document.fonts.size,
    ownRandom: Math.random === random,
  };
}

function colourAt(x, y) {
  const { data, width } = pixels();
  return [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
}

const failureOf = (promise) => promise.then(() => 'none', (error) => error.message);

export async function leaks() {
  // Phaser 4's renderer gains a listener of its own when the game first makes a shape.
  const own = engine.target.add.rectangle(0, 0, 9, 9, 0);
  engine.render();
  own.destroy();
  const before = census();
  const show = await openPack('slot', { muted: true });
  const loaded = census();
  const play = () => {
    const runs = [show.play(...BIG_WIN), show.play('fountain'), show.play('random1', { amount: 5 })];
    show.update(900);
    return runs;
  };
  const runs = play();
  const playing = census();
  for (const run of runs) run.stop();
  show.update(0);
  const stopped = census();
  const unfinished = play();
  census();
  show.destroy();
  await Promise.all(unfinished.map((run) => run.done));
  return { before, loaded, playing, stopped, destroyed: census() };
}

export async function steadyState() {
  const { sys } = engine.target;
  const show = await openPack('slot', { muted: true });
  show.play('shine');
  show.play('fountain');
  show.play('roll_up', { amount: 999_999 });
  show.update(300);
  const [objects, textures] = [[...sys.displayList.list], sys.textures.getTextureKeys()];
  let made = 0;
  const count = () => made++;
  sys.events.on('addedtoscene', count);
  for (let frame = 0; frame < 20; frame++) show.update(16);
  sys.events.off('addedtoscene', count);
  made += sys.textures.getTextureKeys().filter((key) => !textures.includes(key)).length;
  show.destroy();
  return { shown: objects.length, made };
}

export async function shutdown() {
  const { game } = engine.target;
  const { createShow } = await runtimeOf('slot');
  const scene = game.scene.add('popup', {}, true);
  game.scene.stop('popup');
  const before = census(scene);
  game.scene.start('popup');
  const show = await createShow(scene, '/slot/show.json', { muted: true });
  const run = show.play(...BIG_WIN);
  show.update(1500);
  const playing = census(scene);
  game.scene.stop('popup');
  const [done, after] = [await run.done, census(scene)];
  game.scene.start('popup');
  const loading = failureOf(createShow(scene, '/slot/show.json', { muted: true }));
  game.scene.stop('popup');
  const [interrupted, afterLoading] = [await loading, census(scene)];
  game.scene.remove('popup');
  return { before, playing, after, done, destroyed: show.destroyed, interrupted, afterLoading };
}

export async function depths() {
  const show = await openPack('slot', { muted: true });
  show.play(...BACKGROUND);
  show.update(0);
  const depth = Math.floor(engine.target.children.list[0].depth);
  const own = engine.target.add.rectangle(640, 360, 50, 50, 0xff00ff);
  const seen = [depth - 1, depth + 1].map((each) => (own.setDepth(each), colourAt(640, 360)));
  // A game that clears its scene does not break the show.
  engine.target.children.list.slice().forEach((object) => object.destroy());
  show.update(16);
  seen.push(colourAt(640, 360));
  show.destroy();
  return seen;
}

export async function badFiles(urls) {
  const { createShow } = await runtimeOf('slot');
  const before = census();
  const errors = [];
  for (const url of urls) errors.push(await failureOf(createShow(engine.target, url, { muted: true })));
  return { before, errors, after: census() };
}

export async function reloading({ broken, changed }) {
  const show = await openPack('slot', { muted: true });
  show.play(...BACKGROUND, { ms: 5000 });
  show.play('fountain', {}, { place: [-900, 0] });
  show.update(500);
  const [before, old] = [census(), colourAt(640, 360)];
  const error = await failureOf(show.reload(broken));
  show.update(0);
  const kept = colourAt(640, 360);
  await show.reload(changed);
  engine.render();
  show.update(0);
  const [after, changedTo] = [census(), colourAt(640, 360)];
  show.destroy();
  return { before, after, error, old, kept, changedTo };
}

/** Each case's particles at some steps, as rows of tests/phaser/traces, and its arrivals. */
export async function emitters(cases) {
  const base = new URL('/slot/show.json', location.href);
  const { art } = await (await fetch(base)).json();
  const host = (await runtimeOf('slot')).phaserHost(engine.target);
  const presets = Object.fromEntries(cases.map(({ preset }, number) => [number, preset]));
  await host.load({ art: { coins: art.coins }, presets }, base);
  // Phaser warns of a missing frame at every birth, and relaying that is slow.
  const { warn } = console;
  console.warn = () => {};
  const results = cases.map(({ node, steps }, preset) => {
    const at = (step) => ({ ...node.content, preset, step });
    const samples = steps.map((step) => {
      host.draw([{ ...node, content: at(step) }]);
      const { alive } = engine.target.children.getByName(node.id).getFirst('type', 'ParticleEmitter');
      const particles = alive.map((each) => [
        ...[each.x, each.y, each.scaleX, each.scaleY, each.angle, each.alpha, each.tint].map((number) =>
          Number.isFinite(number) ? number : null,
        ),
        String(each.frame.name),
      ]);
      return { frame: step, particles };
    });
    return { samples, arrivals: host.arrivals(at(Math.max(...steps))) };
  });
  console.warn = warn;
  host.destroy();
  return results;
}
