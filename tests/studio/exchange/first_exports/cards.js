// The particle preset coin_spill of Format 1, from Winstage, for Phaser 3.90 and 4.
//
//   const effect = play(this);   // in a scene, once the preset's texture has loaded
//   effect.skip();               // when the player skips

import * as Phaser from 'phaser';

/** The effect itself. Winstage can import this file again, with any changes made here. */
export const preset = {
  format: 1,
  texture: 'coins',
  about: 'Coins erupt from the win plate, and fade late in their life.',
  config: {
    frame: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    lifespan: 4000,
    speedY: { min: -350, max: -100 },
    speedX: { min: -200, max: 200 },
    gravityY: 420,
    rotate: { min: -40, max: 40 },
    quantity: 3,
    frequency: 25,
    alpha: { values: [1, 1, 1, 1, 1, 1, 0, 0, 0] },
  },
  accepted: ['fixed-tilt'],
};

/**
 * The timing table's start cues. `delayMs` counts from the call of `play`; `stopMs` and `hideMs`
 * count from the start, or from the skip in `afterSkip`. `null` is never.
 */
export const cues = {
  // Play it at win.start.
  // Its hide is at win.end, as the project's scenarios time it. In a round where that comes sooner
  // or later, pass another hideMs, or null and call hide() then.
  coins_start: {
    layer: 'coin_spill',
    depth: 22,
    landscape: { x: 640, y: 440, scale: 1 },
    portrait: { x: 360, y: 760, scale: 1 },
    delayMs: 0,
    stopMs: 2000,
    hideMs: 5000,
    afterSkip: { stopMs: null, hideMs: 0 },
  },
};

function settle(scene, options) {
  const cue = cues[options.cue ?? 'coins_start'];
  const upright = scene.scale.height > scene.scale.width;
  const place = cue[options.orientation ?? (upright ? 'portrait' : 'landscape')];
  const { x = place.x, y = place.y, scale = place.scale, depth = cue.depth } = options;
  const { stopMs = cue.stopMs, hideMs = cue.hideMs } = options;
  return { cue, x, y, scale, depth, stopMs, hideMs };
}

/** Makes a fresh emitter, which is not yet emitting. */
export function createEmitter(scene, options = {}) {
  const { x, y, scale, depth } = settle(scene, options);
  const emitter = scene.add.particles(x, y, preset.texture, {
    ...preset.config,
    emitting: false,
  });
  emitter.setDepth(depth).setScale(scale).setVisible(true);
  return emitter;
}

// Sums of frame times are inexact, and a cue that falls on a frame must stay on it.
const SLACK_MS = 1e-6;

/**
 * Plays a start cue on a fresh emitter, which replaces any still running on its layer.
 * Options: cue, orientation, x, y, scale, depth, stopMs, hideMs.
 */
export function play(scene, options = {}) {
  const { cue, ...times } = settle(scene, options);
  const replaced = `winstage-start-${cue.layer}`;
  let stopMs = times.stopMs ?? Infinity;
  let hideMs = times.hideMs ?? Infinity;
  let sinceStartMs = -cue.delayMs;
  let steppedMs = 0;
  let emitter = null;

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
  function beforeStep(_time, delta) {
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

  function end(after) {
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
