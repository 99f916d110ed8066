// The particle preset coin_spill of Format 1, from Winstage, for Phaser 3.90 and 4.
//
//   const effect = play(this);   // in a scene, once the preset's texture has loaded
//   effect.skip();               // when the player skips

import * as Phaser from 'phaser';

/** The effect itself. Winstage can import this file again, with any changes made here. */
export const preset = {
  format: 1,
  texture: 'coins',
  about: 'Spinning coins erupt from behind the big win\'s plate, which keeps the amount clear, and rain down.',
  config: {
    anim: 'coin_spill_spin',
    x: { min: -170, max: 170 },
    lifespan: 1950,
    speed: { min: 420, max: 1080 },
    angle: { min: 195, max: 345 },
    gravityY: 420,
    rotate: { start: -270, end: 270, random: true },
    scale: [0.6, 0.75, 0.75, 0.9, 1, 1, 1.2, 1.35, 1.6],
    sortProperty: 'scaleX',
    alpha: { start: 1, end: 0, ease: 'Expo.In' },
    quantity: 3,
    frequency: 16,
  },
  anims: [
    {
      key: 'coin_spill_spin',
      frames: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
      frameRate: 20,
      repeat: -1,
      randomFrame: true,
    },
  ],
};

/**
 * The timing table's start cues. `delayMs` counts from the call of `play`; `stopMs` and `hideMs`
 * count from the start, or from the skip in `afterSkip`. `null` is never.
 */
export const cues = {
  // Play it at big_win.start.
  // If it is still running at big_win.end, call stop() on its handle.
  // If it is still running at big_win_hold.end, call hide() on its handle.
  coins_start: {
    layer: 'coin_spill',
    depth: 22,
    landscape: { x: 640, y: 330, scale: 1 },
    portrait: { x: 360, y: 718, scale: 1 },
    delayMs: 0,
    stopMs: null,
    hideMs: null,
    afterSkip: { stopMs: 0, hideMs: 0 },
  },
};

type Emitter = Phaser.GameObjects.Particles.ParticleEmitter;

/** Whatever is left out comes from the cue. */
export interface Options {
  cue?: keyof typeof cues;
  /** By default, that of the game's size. */
  orientation?: 'landscape' | 'portrait';
  x?: number;
  y?: number;
  scale?: number;
  depth?: number;
  stopMs?: number | null;
  hideMs?: number | null;
}

export interface Handle {
  /** Null before the start, and once it is destroyed. */
  readonly emitter: Emitter | null;
  /** Ends emission; live particles play out. */
  stop(): void;
  /** Hides and destroys the emitter. */
  hide(): void;
  /** Does what the timing table says of a skip. */
  skip(): void;
}

function settle(scene: Phaser.Scene, options: Options) {
  const cue = cues[options.cue ?? 'coins_start'];
  const upright = scene.scale.height > scene.scale.width;
  const place = cue[options.orientation ?? (upright ? 'portrait' : 'landscape')];
  const { x = place.x, y = place.y, scale = place.scale, depth = cue.depth } = options;
  const { stopMs = cue.stopMs, hideMs = cue.hideMs } = options;
  return { cue, x, y, scale, depth, stopMs, hideMs };
}

// Animations are shared by the whole game, so this preset's get names of their own.
const animKey = (key: string) => 'coin_spill/' + key;

/** Makes a fresh emitter, which is not yet emitting. */
export function createEmitter(scene: Phaser.Scene, options: Options = {}): Emitter {
  const { x, y, scale, depth } = settle(scene, options);
  for (const anim of preset.anims) {
    const key = animKey(anim.key);
    const frames = anim.frames.map((frame) => ({ key: preset.texture, frame: String(frame) }));
    if (!scene.anims.exists(key)) scene.anims.create({ ...anim, key, frames });
  }
  const emitter = scene.add.particles(x, y, preset.texture, {
    ...preset.config,
    emitting: false,
    anim: animKey(preset.config.anim),
    // Phaser's types leave out forms that it accepts, such as a Geom for a random zone.
  } as object);
  emitter.setDepth(depth).setScale(scale).setVisible(true);
  return emitter;
}

// Sums of frame times are inexact, and a cue that falls on a frame must stay on it.
const SLACK_MS = 1e-6;

/**
 * Plays a start cue on a fresh emitter, which replaces any still running on its layer.
 * Options: cue, orientation, x, y, scale, depth, stopMs, hideMs.
 */
export function play(scene: Phaser.Scene, options: Options = {}): Handle {
  const { cue, ...times } = settle(scene, options);
  const replaced = `winstage-start-${cue.layer}`;
  let stopMs = times.stopMs ?? Infinity;
  let hideMs = times.hideMs ?? Infinity;
  let sinceStartMs = -cue.delayMs;
  let steppedMs = 0;
  let emitter: Emitter | null = null;

  function start() {
    scene.events.emit(replaced);
    scene.events.once(replaced, hide);
    emitter = createEmitter(scene, options);
    emitter.start();
  }

  function hide() {
    scene.events.off('preupdate', beforeStep).off('shutdown', hide).off(replaced, hide);
    emitter?.setVisible(false).destroy();
    emitter = null;
    hideMs = -Infinity;
  }

  // A scene timer fires after the emitter's step, and so can let one emission too many through.
  function beforeStep(_time: number, delta: number) {
    sinceStartMs += delta;
    if (sinceStartMs + SLACK_MS >= hideMs) {
      hide();
    } else if (emitter) {
      steppedMs += delta;
      if (emitter.emitting && steppedMs - SLACK_MS > stopMs) emitter.stop();
      if (!emitter.emitting && emitter.getAliveParticleCount() === 0) hide();
    } else if (sinceStartMs + SLACK_MS >= 0) {
      start();
    }
  }

  function end(after: { stopMs: number | null; hideMs: number | null }) {
    stopMs = Math.min(stopMs, steppedMs + (after.stopMs ?? Infinity));
    hideMs = Math.min(hideMs, sinceStartMs + (after.hideMs ?? Infinity));
    if (!emitter || after.hideMs === 0) hide();
  }

  scene.events.on('preupdate', beforeStep).once('shutdown', hide);
  if (cue.delayMs === 0) start();
  return {
    get emitter() {
      return emitter;
    },
    stop: () => end({ stopMs: 0, hideMs: null }),
    hide,
    skip: () => end(cue.afterSkip),
  };
}
