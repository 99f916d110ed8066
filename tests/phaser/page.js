// Runs in the page, after Phaser has loaded. Its globals are there for every script that a test runs.

// Replaces Math.random, the only randomness that particles use, with mulberry32.
window.reseed = (seed) => {
  let state = seed >>> 0;
  Math.random = () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), 1 | state);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 4294967296;
  };
};

// Starts a game whose loop is stopped, with a texture "coins" of ten frames named "0" to "9".
window.boot = ({ renderer, width, height }) => new Promise((done) => {
  window.game = new Phaser.Game({
    type: Phaser[renderer], width, height, banner: false, audio: { noAudio: true },
    render: { preserveDrawingBuffer: true },
    scene: {
      create() {
        window.scene = this;
        const sheet = Object.assign(document.createElement('canvas'), { width: 640, height: 64 });
        const texture = this.textures.addCanvas('coins', sheet);
        for (let i = 0; i < 10; i++) texture.add(String(i), 0, i * 64, 0, 64, 64);
        setTimeout(() => { game.loop.stop(); done(); }, 50);
      },
    },
  });
});

// One whole frame of the game, drawing included.
let clock = 0;
window.tick = (ms) => game.step((clock += ms), ms);

// Turns {"shape": ...} objects into Phaser's geometry.
window.revive = (value) => {
  if (Array.isArray(value)) return value.map(revive);
  if (value === null || typeof value !== 'object') return value;
  const { x, y, width, height, radius, x1, y1, x2, y2, x3, y3 } = value;
  switch (value.shape) {
    case 'rectangle': return new Phaser.Geom.Rectangle(x, y, width, height);
    case 'circle': return new Phaser.Geom.Circle(x, y, radius);
    case 'ellipse': return new Phaser.Geom.Ellipse(x, y, width, height);
    case 'line': return new Phaser.Geom.Line(x1, y1, x2, y2);
    case 'triangle': return new Phaser.Geom.Triangle(x1, y1, x2, y2, x3, y3);
    default: return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, revive(entry)]));
  }
};

// An emitter's particles as the rows of traces/README.md.
window.rowsOf = (emitter) => emitter.alive.map((p) => [
  ...[p.x, p.y, p.scaleX, p.scaleY, p.angle, p.alpha, p.tint].map((n) => (Number.isFinite(n) ? n : null)),
  String(p.frame.name),
]);

// Plays a case in the form of traces/README.md, and returns its `alive` and `samples`.
window.runCase = ({ seed, step_hz, frames, emitter: at, config, anims = [], gravity_wells = [], actions = [], samples }) => {
  for (const anim of anims) {
    scene.anims.create({ ...anim, frames: anim.frames.map((frame) => ({ key: 'coins', frame: String(frame) })) });
  }
  reseed(seed);
  const emitter = scene.add.particles(at.x, at.y, 'coins', revive(config)).setScale(at.scale ?? 1);
  for (const well of gravity_wells) emitter.createGravityWell({ ...well });
  const result = { alive: [], samples: [] };
  for (let frame = 0; frame <= frames; frame++) {
    if (frame) tick(1000 / step_hz);
    for (const action of actions) if (action.frame === frame) emitter[action.call](...action.args);
    result.alive.push(emitter.alive.length);
    if (samples.some((sample) => sample.frame === frame)) result.samples.push({ frame, particles: rowsOf(emitter) });
  }
  emitter.destroy();
  for (const anim of anims) scene.anims.remove(anim.key);
  tick(1000 / step_hz);
  return result;
};
