// The show's time, and all that is going on in it.
import { guarded } from './errors.js';
import { MS, NEVER, max, round, ticks } from './numbers.js';
import { Poses } from './poses.js';

/** @typedef {import('./posed.js').Posed} Posed */
/** @typedef {{next: number, step(): void}} Due Something that happens at the time `next`. */
/** @typedef {{add(nodes: Posed[]): void, entrance?: import('./stage.js').Spot}} Shown */
/**
 * @typedef {object} Sounding
 * @property {any} owner
 * @property {any} cue
 * @property {number} over By when it has died away.
 * @property {(fadeOutMs?: number) => void} stop
 */

export class Player {
  now = 0;
  fast = false;
  muted = false;
  effects = true;
  destroyed = false;
  /** Counts runs and emitters, for their nodes' ids. */
  serial = 0;
  /** @type {Record<string, unknown>} */
  objects = {};
  /** @type {Set<Due>} */
  agenda = new Set();
  /** @type {Set<import('./run.js').Run>} */
  runs = new Set();
  /** @type {Set<Shown>} Stage emitters, which are in front of the clips of their depth. */
  emitters = new Set();
  /** @type {Set<Sounding>} */
  sounding = new Set();
  poses = new Poses();
  /** In ticks, with the fractions that steps leave. */
  #elapsed = 0;
  #isBusy = false;
  #isStale = false;
  /** @type {Set<string>} */
  #warned = new Set();

  /**
   * @param {import('./stage.js').Stage} stage
   * @param {import('./types.js').SoundPlayer} sound
   */
  constructor(stage, sound) {
    this.stage = stage;
    this.sound = sound;
  }

  /** @type {(ms: number) => void} Things happen one by one at their own times, however long the step. */
  update(ms) {
    this.#elapsed += ms * MS;
    if (this.#isBusy || this.destroyed) return;
    this.#isBusy = true;
    for (;;) {
      /** @type {Due | undefined} */
      let first;
      for (const due of this.agenda) if (!first || due.next < first.next) first = due;
      if (!first || first.next > round(this.#elapsed)) break;
      this.now = max(this.now, first.next);
      guarded(() => first.step());
    }
    this.now = round(this.#elapsed);
    for (const each of this.sounding) if (each.over <= this.now) this.sounding.delete(each);
    this.poses.update(this.stage, this.objects);
    this.#isBusy = this.#isStale = false;
    if (!this.destroyed) this.#draw();
  }

  /** What the game has just asked for takes effect even if no update follows. */
  refresh() {
    if (this.#isStale) return;
    this.#isStale = true;
    queueMicrotask(() => this.#isStale && guarded(() => this.update(0)));
  }

  #draw() {
    const { poses, stage } = this;
    /** @type {Posed[]} */
    const nodes = [];
    /** @param {Shown} shown */
    const add = (shown) => {
      let number = nodes.length;
      shown.add(nodes);
      if (!poses.areAtRest)
        for (; number < nodes.length; number++) nodes[number] = poses.posed(nodes[number], stage, shown.entrance);
    };
    this.runs.forEach(add);
    this.emitters.forEach(add);
    let [kept, isSorted] = [0, true];
    for (let number = 0; number < nodes.length; number++) {
      const node = nodes[number];
      if (!(node.alpha > 0) || (!this.effects && node.content.kind === 'particles')) continue;
      if (kept && node.depth < nodes[kept - 1].depth) isSorted = false;
      nodes[kept++] = node;
    }
    if (kept < nodes.length) nodes.length = kept;
    stage.host.draw(isSorted ? nodes : nodes.sort((one, other) => one.depth - other.depth));
  }

  /**
   * @param {string} key
   * @param {boolean} loop
   * @param {{gain: number, fadeInMs?: number, fadeOutMs: number}} cue
   * @param {unknown} owner
   */
  play(key, loop, cue, owner) {
    if (this.muted || !this.effects) return;
    const lateMs = (round(this.#elapsed) - this.now) / MS;
    const voice = guarded(() => this.sound.play(key, { gain: cue.gain, loop, fadeInMs: cue.fadeInMs ?? 0, lateMs }));
    let isFading = false;
    /** @type {Sounding} */
    const sounding = {
      owner,
      cue,
      over: loop ? NEVER : this.now + ticks(this.stage.data.sounds[key].durationMs),
      stop: (fadeOutMs = cue.fadeOutMs) => {
        if (sounding.over <= this.now || (isFading && fadeOutMs)) return;
        isFading = true;
        sounding.over = this.now + ticks(fadeOutMs);
        guarded(() => voice?.stop(fadeOutMs));
      },
    };
    this.sounding.add(sounding);
  }

  /** @type {(which: (sounding: Sounding) => unknown, fadeOutMs?: number) => void} By default, with their own fades. */
  hush(which, fadeOutMs) {
    for (const each of this.sounding) if (which(each)) each.stop(fadeOutMs);
  }

  /** @param {string} message It is given once. */
  warn(message) {
    if (!this.#warned.has(message)) console.warn(`Winstage: ${message}`);
    this.#warned.add(message);
  }
}
