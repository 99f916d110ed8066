// What a Pixi game does to a show. Each gives what it saw, for test_pixi.py to judge.

const random = Math.random;
const BACKGROUND = ['background', { width: 1280, height: 720 }];

const within = (object) => object.children.flatMap((child) => [child, ...within(child)]);
const finite = (number) => (Number.isFinite(number) ? number : null);
const failureOf = (promise) => promise.then(() => 'none', (error) => error.message);

/** Those on the graphics card. Pixi's own, such as its filters' pool, have no picture behind them. */
const textures = () =>
  engine.app.renderer.texture.managedTextures.filter((source) => source?.resource && source.label !== 'WHITE');

function census() {
  engine.render();
  return {
    objects: within(engine.app.stage).length,
    canvases: textures().filter(({ resource }) => resource instanceof HTMLCanvasElement).length,
    textures: textures().length,
    fonts: document.fonts.size,
    listeners: engine.target.listenerCount('destroyed'),
    sorted: engine.target.sortableChildren,
    ownRandom: Math.random === random,
  };
}

function colourAt(x, y) {
  const { data, width } = pixels();
  return [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
}

export async function withoutEmitters(url) {
  const show = await (await runtimeOf('slot')).createShow(engine.target, url, { muted: true });
  show.play(...BACKGROUND);
  show.update(0);
  const colour = colourAt(640, 360);
  show.destroy();
  return { colour, fetched: performance.getEntriesByType('resource').map(({ name }) => name) };
}

export async function leaks(masked) {
  const before = census();
  const show = await openPack('slot', { muted: true });
  const play = () => {
    const runs = [show.play('big_win', { amount: 5500, bet: 100 }), show.play('fountain')];
    runs.push(...masked.map((clip) => show.play(clip, { amount: 5 })));
    show.update(900);
    return runs;
  };
  const runs = play();
  const [playing, objects] = [census(), within(engine.target)];
  for (const run of runs) run.stop();
  show.update(0);
  const stopped = census();
  const unfinished = play();
  census();
  objects.push(...within(engine.target));
  show.destroy();
  await Promise.all(unfinished.map((run) => run.done));
  return { before, playing, stopped, destroyed: census(), living: objects.filter((each) => !each.destroyed).length };
}

export async function steadyState() {
  const show = await openPack('slot', { muted: true });
  show.play('shine');
  show.play('roll_up', { amount: 999_999 });
  show.update(300);
  engine.render();
  const known = new Set([...within(engine.target), ...textures()]);
  let made = 0;
  for (let frame = 0; frame < 10; frame++) {
    show.update(16);
    engine.render();
    made += [...within(engine.target), ...textures()].filter((each) => !known.has(each)).length;
  }
  show.destroy();
  return { known: known.size, made };
}

export async function shutdown() {
  const { createShow } = await runtimeOf('slot');
  const open = (home) => createShow(home, '/slot/show.json', { muted: true });
  const [first, second] = [0, 1].map(() => engine.target.addChild(new engine.PIXI.Container()));
  const fonts = document.fonts.size;
  const show = await open(first);
  const run = show.play('big_win', { amount: 5500, bet: 100 });
  show.update(1500);
  engine.render();
  first.destroy({ children: true });
  show.update(16);
  const loading = failureOf(open(second));
  second.destroy();
  const [done, interrupted, late] = [await run.done, await loading, await failureOf(open(first))];
  return { done, destroyed: show.destroyed, interrupted, late, fonts: document.fonts.size - fonts };
}

export async function depths() {
  const show = await openPack('slot', { muted: true });
  show.play(...BACKGROUND);
  show.update(0);
  const depth = Math.floor(engine.target.children[0].zIndex);
  const own = engine.target.addChild(new engine.PIXI.Graphics().rect(600, 300, 90, 90).fill(0xff00ff));
  const seen = [depth - 1, depth + 1].map((each) => ((own.zIndex = each), colourAt(640, 360)));
  // A game that clears its container does not break the show.
  for (const child of engine.target.removeChildren()) child.destroy({ children: true });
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
  const before = census();
  const show = await openPack('slot', { muted: true });
  show.play(...BACKGROUND, { ms: 5000 });
  show.play('fountain', {}, { place: [-900, 0] });
  show.update(500);
  const old = colourAt(640, 360);
  const error = await failureOf(show.reload(broken));
  show.update(0);
  const kept = colourAt(640, 360);
  await show.reload(changed);
  engine.render();
  show.update(0);
  const changedTo = colourAt(640, 360);
  show.destroy();
  return { before, after: census(), error, old, kept, changedTo };
}

/** Each case's particles at some steps, as Pixi's sprites have them, and its arrivals. */
export async function emitters(cases) {
  const base = new URL('/slot/show.json', location.href);
  const { art } = await (await fetch(base)).json();
  const host = (await runtimeOf('slot')).pixiHost(engine.target);
  const presets = Object.fromEntries(cases.map(({ preset }, number) => [number, preset]));
  await host.load({ art: { coins: art.coins }, presets }, base);
  const results = cases.map(({ node, steps }, preset) => {
    const at = (step) => ({ ...node.content, preset, step });
    const places = steps.map((step) => {
      host.draw([{ ...node, content: at(step) }]);
      const sprites = engine.target.children[0].children[0].children;
      return sprites.filter((each) => each.visible).flatMap(({ x, y }) => [x, y].map(finite));
    });
    return { places, arrivals: host.arrivals(at(Math.max(...steps))) };
  });
  host.destroy();
  return results;
}
