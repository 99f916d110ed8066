// Phaser's own particle emitter, made from a preset and stepped as the studio steps it, for any engine.

/** @typedef {import('./types.js').Node} Node */
/** @typedef {Extract<Node['content'], {kind: 'particles'}>} Particles */
/** @typedef {import('./types.js').ShowData['presets'][string]} Preset */
/**
 * @typedef {object} Maker How a host gets Phaser's objects.
 * @property {(x: number, y: number, texture: any, config: object) => any} emitter A `ParticleEmitter`.
 * @property {(name: string) => new () => object} shape The `Geom` class for `rectangle`, `circle` and so on.
 * @property {(config: object) => {destroy(): void}} animation What `anims.create` does.
 */

/** By their numbers in `Phaser.BlendModes`. WebGL draws any other as normal. */
const BLENDS = /** @type {Record<number, string>} */ ({ 1: 'add', 2: 'multiply', 3: 'screen', 17: 'erase' });
/** An `EmitterOp`'s `method`. */
const [FIXED, LIST, EASED, CURVE] = [1, 2, 5, 9];
const ADDED = /^(gravity|angle)/;

let made = 0;

export class Emitter {
  /** @type {any} Phaser's emitter. Its `alive` are the particles, in drawing order. */
  phaser;
  /** The preset's own blend mode. */
  blend = 'normal';
  /** How many particles it has emitted. */
  born = 0;
  #maker;
  /** @type {unknown[]} All that it was made from. */
  #inputs = [];
  /** @type {{destroy(): void}[]} */
  #animations = [];
  /** @type {Record<string, number[]>} The preset's numbers, for each key that has been changed. */
  #own = {};
  #step = 0;
  #changed = 0;
  #state = 0;

  /** @param {Maker} maker */
  constructor(maker) {
    this.#maker = maker;
  }

  /**
   * Brings it to the node's step. Returns whether `phaser` is a new emitter.
   * It is left at the node's home, with the node's zoom, and the host may then put it anywhere.
   * @param {Preset} preset
   * @param {{key: string}} texture Phaser's texture of the preset's picture.
   * @param {Particles} particles
   * @param {Pick<Node, 'x' | 'y' | 'zoom'>} node
   */
  reach(preset, texture, particles, node) {
    const { seed, rate, stopStep, step, home } = particles;
    const x = home ? home[0] : node.x;
    const y = home ? home[1] : node.y;
    const was = this.#inputs;
    const stop = Math.max(stopStep ?? Infinity, 0);
    const isNew =
      was[0] !== preset || was[1] !== texture || was[2] !== seed || was[3] !== rate ||
      was[4] !== x || was[5] !== y || was[6] !== node.zoom || step < this.#step ||
      // A stop may move, as a skip moves it, so long as it stays ahead.
      (was[7] !== stop && Math.min(stop, Number(was[7])) <= this.#step);
    const { random } = Math;
    if (isNew) {
      this.destroy();
      this.#inputs = [preset, texture, seed, rate, x, y, node.zoom];
      this.#make(preset, texture, particles, x, y);
    }
    this.#inputs[7] = stop;
    const { phaser } = this;
    const { parentContainer } = phaser;
    // Death zones and bounds are places on the stage, which Phaser finds through the emitter's parents.
    phaser.parentContainer = null;
    phaser.setPosition(x, y).setScale(node.zoom).setRotation(0);
    Math.random = this.#random;
    try {
      if (isNew) this.#start(preset, particles, stop);
      while (this.#step < step) {
        phaser.preUpdate(0, 1000 / rate);
        this.#step++;
        this.#change(particles);
        this.#settle(stop);
      }
    } finally {
      Math.random = random;
      phaser.parentContainer = parentContainer;
    }
    return isNew;
  }

  destroy() {
    this.phaser?.destroy();
    for (const animation of this.#animations) animation.destroy();
    this.phaser = undefined;
    this.#animations = [];
    this.#inputs = [];
  }

  /** The studio's generator, which is mulberry32. */
  #random = () => {
    const state = (this.#state = (this.#state + 0x6d2b79f5) | 0);
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };

  #order = (/** @type {object} */ one, /** @type {object} */ other) => this.phaser.depthSortCallback(one, other);

  /** @type {(preset: Preset, texture: {key: string}, particles: Particles, x: number, y: number) => void} */
  #make(preset, texture, { seed, changes }, x, y) {
    const maker = this.#maker;
    const config = JSON.parse(JSON.stringify(preset.config), (_, value) =>
      value?.shape ? Object.assign(new (maker.shape(value.shape))(), value) : value,
    );
    // Animations are shared by the whole game, so each emitter's get names of their own.
    const prefix = `winstage-${made++}/`;
    /** @type {(anim: any) => unknown} */
    const renamed = (anim) =>
      anim.anims ? { ...anim, anims: renamed(anim.anims) } : anim.map ? anim.map(renamed) : prefix + anim;
    this.#animations = preset.anims.map((/** @type {any} */ anim) => {
      const frames = anim.frames.map((/** @type {unknown} */ frame) => ({ key: texture.key, frame: `${frame}` }));
      return maker.animation({ ...anim, key: prefix + anim.key, frames });
    });
    for (const key of ['advance', 'texture', 'visible']) delete config[key];
    for (const { key } of changes) if (key.startsWith('moveTo')) config[key] ??= 0;
    if ('anim' in config) config.anim = renamed(config.anim);
    // Above maxParticles, Phaser 3 ignores a reserve and Phaser 4 never emits.
    if (config.maxParticles && config.maxParticles < config.reserve) config.reserve = 0;
    // Inactive, it is stepped by no scene. Phaser 4 spells tintFill as tintMode.
    Object.assign(config, { emitting: false, active: false }, config.tintFill && { tintMode: 1 });
    this.phaser = maker.emitter(x, y, texture, config);
    // Phaser would sort whenever it draws, but the order is part of each step.
    this.phaser.sortCallback = null;
    this.blend = BLENDS[this.phaser.blendMode] ?? 'normal';
    for (const well of preset.gravityWells) this.phaser.createGravityWell({ ...well });
    this.#own = {};
    this.#state = seed;
    this.#step = this.#changed = this.born = 0;
    this.phaser.emitCallback = () => this.born++;
  }

  /** @type {(preset: Preset, particles: Particles, stop: number) => void} */
  #start(preset, particles, stop) {
    const { phaser } = this;
    const advance = Number(preset.config.advance ?? 0);
    this.#change(particles);
    if (phaser.frequency < 0) {
      // Until it has run for a frame, Phaser tests death zones as if the emitter stood at 0, 0.
      if (phaser.deathZones.length) phaser.fastForward(1);
      phaser.explode();
      phaser.fastForward(advance);
    } else {
      phaser.start(advance);
    }
    this.#settle(stop);
  }

  /** @param {number} stop */
  #settle(stop) {
    if (this.#step === stop) this.phaser.stop();
    if (this.phaser.sortProperty) this.phaser.alive.sort(this.#order);
  }

  /** @param {Particles} particles */
  #change({ changes }) {
    for (; changes[this.#changed]?.step <= this.#step; this.#changed++) {
      const { key, value } = changes[this.#changed];
      const byAxis = key === 'speed' || key === 'scale';
      this.#assign(byAxis ? `${key}X` : key, value);
      if (byAxis) this.#assign(`${key}Y`, value);
    }
  }

  /**
   * Acts on the preset's own numbers, whatever form they take, as `studio/particles/changes.py` does.
   * @type {(key: string, value: number) => void}
   */
  #assign(key, value) {
    const { phaser } = this;
    const op = phaser.ops[key];
    const method = op?.method;
    /** @type {number[]} */
    const own = (this.#own[key] ??= op
      ? [method <= LIST ? op.propertyValue : method === CURVE ? op.start : [op.start, op.end]].flat()
      : [phaser[key]]);
    const numbers = own.map((each, at) => {
      if (!key.startsWith('moveTo')) return ADDED.test(key) ? each + value : each * value;
      // What comes before the end is the swoop.
      if (method === EASED || method === CURVE) return at === own.length - 1 ? value : each;
      return each - (Math.min(...own) + Math.max(...own)) / 2 + value;
    });
    if (!op) phaser[key] = numbers[0];
    else if (method === FIXED) op.current = numbers[0];
    else if (method === LIST) op.propertyValue = numbers;
    else if (method === CURVE) op.start = numbers;
    else [op.start, op.end] = numbers;
  }
}

/**
 * A host's `arrivals`.
 * @type {(maker: Maker, preset: Preset, texture: {key: string}, particles: Particles) => number[]}
 */
export function arrivalsOf(maker, preset, texture, particles) {
  const unhindered = { ...preset, config: { ...preset.config, deathZone: undefined, sortProperty: undefined } };
  const [trial, now, counts] = [new Emitter(maker), { ...particles, step: 0 }, /** @type {number[]} */ ([])];
  for (let isSpent = false; !isSpent && now.step <= particles.step; now.step++) {
    trial.reach(unhindered, texture, now, { x: 0, y: 0, zoom: 1 });
    const { alive, emitting } = trial.phaser;
    counts.push(trial.born - alive.filter((/** @type {any} */ particle) => particle.lifeCurrent > 0).length);
    isSpent = !alive.length && !emitting;
  }
  trial.destroy();
  return counts;
}
