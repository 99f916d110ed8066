// Phaser's own particle emitter, made from a preset and stepped as the studio steps it, for any engine.
import { CURVE, EASED, FIXED, LIST } from './codes.js';
import { imul, max, min } from './numbers.js';

/** @import { Emitter, Maker, Media } from './inner.js' */
/** @import { Particles, Preset } from './types.js' */

/** `show.json` has this before the name of each animation. */
const ANIMATION = /winstage-animation\//g;

/** @type {(state: number) => () => number} The studio's generator, which is mulberry32. */
const seeded = (state) => () => {
  state = (state + 0x6d2b79f5) | 0;
  let mixed = imul(state ^ (state >>> 15), 1 | state);
  mixed = (mixed + imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
};

/**
 * Acts on the preset's own numbers, whatever form they take, as `studio/particles/changes.py` does.
 * @type {(phaser: any, originals: Record<string, number[]>, key: string, value: number) => void}
 */
function assign(phaser, originals, key, value) {
  if (key === 'speed' || key === 'scale') {
    for (const axis of 'XY') assign(phaser, originals, key + axis, value);
    return;
  }
  const op = phaser.ops[key];
  const method = op?.method;
  const own = (originals[key] ??= [
    !op ? phaser[key] : method <= LIST ? op.propertyValue : method === CURVE ? op.start : [op.start, op.end],
  ].flat());
  const numbers = own.map((each, at) => {
    if (!/^moveTo/.test(key)) return /^(gravity|angle)/.test(key) ? each + value : each * value;
    // What comes before the end is the swoop.
    if (method === EASED || method === CURVE) return at === own.length - 1 ? value : each;
    return each - (min(...own) + max(...own)) / 2 + value;
  });
  if (!op) phaser[key] = numbers[0];
  else if (method === FIXED) op.current = numbers[0];
  else if (method === LIST) op.propertyValue = numbers;
  else if (method === CURVE) op.start = numbers;
  else [op.start, op.end] = numbers;
}

/** @type {(maker: Maker, media: Media) => Emitter} */
export function emitterOf(maker, media) {
  /** @type {any} Its `alive` are the particles, in drawing order. It counts those `born`. */
  let phaser;
  /** @type {unknown[]} All that it was made from. */
  let inputs = [];
  /** @type {{destroy(): void}[]} */
  let parts = [];
  /** @type {Record<string, number[]>} The preset's numbers, for each key that has been changed. */
  let originals;
  let [reached, changed, stop, chance] = [0, 0, 0, Math.random];

  function destroy() {
    for (const part of parts) part.destroy();
    parts = [];
    inputs = [];
  }

  /** @type {(preset: Preset, texture: any, particles: Particles, x: number, y: number) => void} */
  function make(preset, texture, { seed, changes }, x, y) {
    // Animations are shared by the whole game, so each emitter's get names of their own.
    const text = JSON.stringify(preset).replace(ANIMATION, `winstage${Math.random()}`);
    const { config, anims, gravityWells } = JSON.parse(text, (_, value) =>
      value?.shape ? Object.assign(new (maker.shape(value.shape))(), value) : value,
    );
    parts = anims.map((/** @type {object} */ anim) => maker.anims.create({ ...anim, defaultTextureKey: texture.key }));
    for (const { key } of changes) if (/^moveTo/.test(key)) config[key] ??= 0;
    parts.unshift((phaser = maker.emitter(x, y, texture, config)));
    // Phaser would sort whenever it draws, but the order is part of each step.
    phaser.sortCallback = null;
    phaser.emitCallback = () => phaser.born++;
    for (const well of gravityWells) phaser.createGravityWell(well);
    originals = {};
    chance = seeded(seed);
    reached = changed = phaser.born = 0;
  }

  /** @type {(advance: number) => void} */
  function start(advance) {
    if (phaser.frequency >= 0) return phaser.start(advance);
    // Until it has run for a frame, Phaser tests death zones as if the emitter stood at 0, 0.
    if (phaser.deathZones.length) phaser.fastForward(1);
    phaser.explode();
    phaser.fastForward(advance);
  }

  return {
    destroy,
    reach(preset, particles, node) {
      const { seed, rate, stopStep, step, home, changes } = particles;
      const texture = preset && media.assets.get(preset.texture)?.texture;
      if (!texture) return destroy();
      const [x, y] = home ?? [node.x, node.y];
      const [earlier, earlierStop] = [inputs, stop];
      const wanted = [preset, texture, seed, rate, x, y, node.zoom];
      stop = max(stopStep ?? Infinity, 0);
      // A stop may move, as a skip moves it, so long as it stays ahead.
      let isNew = wanted.some((each, at) => each !== earlier[at]) || step < reached;
      isNew ||= stop !== earlierStop && min(stop, earlierStop) <= reached;
      if (isNew) {
        destroy();
        make(preset, texture, particles, x, y);
      }
      inputs = wanted;
      const [{ random }, { parentContainer }] = [Math, phaser];
      // Death zones and bounds are places on the stage, which Phaser finds through the emitter's parents.
      phaser.parentContainer = null;
      phaser.setPosition(x, y).setScale(node.zoom).rotation = 0;
      Math.random = chance;
      try {
        for (; isNew || reached < step; isNew = false) {
          if (!isNew) {
            phaser.preUpdate(0, 1000 / rate);
            reached++;
          }
          for (; changes[changed]?.step <= reached; changed++) {
            assign(phaser, originals, changes[changed].key, changes[changed].value);
          }
          if (isNew) start(preset.advance);
          if (reached === stop) phaser.stop();
          if (phaser.sortProperty) phaser.alive.sort(phaser.depthSortCallback.bind(phaser));
        }
      } finally {
        Math.random = random;
        phaser.parentContainer = parentContainer;
      }
      return phaser;
    },
  };
}

/** @type {(maker: Maker, media: Media, particles: Particles) => number[]} A host's `arrivals`. */
export function arrivalsOf(maker, media, particles) {
  const preset = media.presets[particles.preset];
  const unhindered = { ...preset, config: { ...preset.config, deathZone: undefined, sortProperty: undefined } };
  const trial = emitterOf(maker, media);
  const counts = [];
  for (let step = 0; step <= particles.step; step++) {
    const {
      born = 0,
      alive = [],
      emitting,
    } = trial.reach(unhindered, { ...particles, step }, { x: 0, y: 0, zoom: 1 }) ?? {};
    counts.push(born - alive.filter((/** @type {any} */ particle) => particle.lifeCurrent > 0).length);
    if (!alive.length && !emitting) break;
  }
  trial.destroy();
  return counts;
}
