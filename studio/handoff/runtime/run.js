// A clip that is playing: its time, and its marks and sounds as they come.
import { Drawing } from './drawing.js';
import { guarded } from './errors.js';
import { NEVER, max, min } from './numbers.js';
import { Plan } from './plan.js';
import { REST, moved } from './poses.js';

/** @typedef {import('./posed.js').Posed} Posed */
/** @typedef {import('./stage.js').Stage} Stage */
/** @typedef {import('./stage.js').Spot} Spot */
/** @typedef {'' | 'skip' | 'cut'} Passed What kept a moment from coming in its own time. */
/** @typedef {{at: number, key: string, count: number, fire(count: number, passed: Passed, at: number): void}} Moment */
/** @typedef {{key: string, mark: string, lead: number, fire: Moment['fire'], isOwed: boolean}} Hook A cue row on a mark. */
/**
 * @typedef {object} Staging
 * @property {string} name
 * @property {Record<string, any>} given
 * @property {(stage: Stage) => Spot} locate
 * @property {number} [seed]
 * @property {boolean} [fast]
 * @property {Record<string, number>} [lengths]
 * @property {number} [total]
 * @property {boolean} [loop]
 * @property {number} [repeats] It goes round and round for this long, with no marks or sounds of its own.
 * @property {number} [fit]
 * @property {string} [salt]
 * @property {Hook[]} [hooks]
 * @property {boolean} [isCued]
 * @property {(nodes: Posed[], first: number, run: Run) => void} [adorn] Adds to its nodes, from `first` on.
 */

export const SEED = 48;
/** As the studio does, it foresees this many passes of a loop; and then twice as many, up to the most. */
export const PASSES = 1000;
const MOST_PASSES = 200_000;

export class Run {
  next = NEVER;
  isOver = false;
  /** @type {Plan} */
  plan;
  /** @type {Drawing} */
  drawing;
  /** @type {Spot | undefined} Of the stage layer that it brings on. */
  entrance;
  /** @type {[string, import('./types.js').Listener][]} */
  listeners = [];
  /** @type {unknown} Where the game has moved it to. */
  place;
  #player;
  #playing;
  #name;
  #start;
  #skippedTo = 0;
  #finalTime = 0;
  /** @type {Moment[]} Those still to come, the next one last. */
  #moments = [];
  /** @type {Map<string, number>} How often each has come, so that none comes again when it is laid out anew. */
  #come = new Map();
  /** @type {(how: 'ended' | 'skipped' | 'stopped') => void} */
  #settle = () => {};
  /** @type {import('./types.js').Run['done']} */
  done = new Promise((resolve) => (this.#settle = resolve));

  /**
   * @param {import('./player.js').Player} player
   * @param {Staging} staging
   */
  constructor(player, staging) {
    const { name, seed = SEED, fast = player.fast, lengths } = staging;
    this.#player = player;
    this.staging = staging;
    this.#playing = { ...staging, seed, fast, lengths: { ...lengths }, passes: PASSES };
    this.#name = `${name}[${player.serial++}]`;
    this.#start = player.now;
    [this.plan, this.drawing] = this.layOut(true);
    const { lacks } = this.plan.clip;
    if (lacks) player.warn(`the clip "${name}" plays without what is not approved: ${lacks}`);
    player.runs.add(this);
    player.agenda.add(this);
    player.refresh();
  }

  /** Its own. */
  get time() {
    if (this.isOver) return this.#finalTime;
    const { length } = this.plan;
    return this.staging.repeats === undefined ? min(this.age, length) : this.age % max(length, 1);
  }

  get age() {
    return this.#player.now - this.#start;
  }

  /** @type {(isNew?: boolean) => [Plan, Drawing]} From the show's values as they are now. */
  layOut(isNew = false) {
    const { stage, poses } = this.#player;
    const { locate, fit, salt, isCued } = this.staging;
    const plan = new Plan(stage, this.#playing);
    const at = locate(stage);
    this.drawing = new Drawing(plan, at, this.#name, fit, salt);
    this.plan = plan;
    this.#moments = this.#foresee(plan)
      .sort((one, other) => one.at - other.at)
      .reverse();
    const holder = stage.data.layers[at.layer];
    this.entrance = isCued && holder.cued && !holder.preset && plan.clip.draws ? at : undefined;
    if (isNew && this.entrance) poses.forget((run, layer) => run.isOver && layer === at.layer);
    poses.take(this, at.layer, isNew);
    this.#schedule();
    return [plan, this.drawing];
  }

  /** @param {Plan} plan */
  #foresee(plan) {
    const player = this.#player;
    const { repeats, hooks = [] } = this.staging;
    const { clock, length } = plan;
    /** @type {Moment[]} */
    const moments = [];
    /** @type {(key: string, times: number[], fire: Moment['fire']) => void} */
    const add = (key, times, fire) => {
      for (let count = this.#come.get(key) ?? 0; count < times.length; count++)
        moments.push({ at: times[count], key, count, fire });
    };
    if (repeats === undefined) {
      plan.clip.sounds.forEach((sound, number) => {
        const { at, until, loop, key } = sound;
        const cue = { ...sound, number };
        // What starts at the very moment of a stop goes on.
        if (until !== undefined)
          add(`${number} off`, plan.comings(until), () =>
            player.hush((each) => each.owner === this && each.cue.number === number),
          );
        add(
          `${number} on`,
          plan.comings(at),
          (_, passed, time) => passed || (loop && time >= length) || player.play(key, loop, cue, this),
        );
      });
      // What is told to stop ends its loop, so nothing from there on is known before it comes.
      const foreseen = clock.starts[plan.looping] ?? NEVER;
      for (const { key, mark, lead, fire } of hooks) {
        add(
          key,
          plan.comings(mark).map((time) => (time < foreseen ? max(time + lead, 0) : time)),
          fire,
        );
      }
      for (const mark of plan.marks) add(mark, plan.comings(mark), (_, passed) => this.#tell(mark, Boolean(passed)));
    }
    const { passes } = this.#playing;
    if (clock.runsLow < NEVER && passes < MOST_PASSES) {
      add(`${passes} passes`, [clock.runsLow], (_, passed) => passed || ((this.#playing.passes *= 2), this.layOut()));
    }
    add('the end', [repeats ?? length], () => this.end(this.#skippedTo ? 'skipped' : 'ended'));
    return moments;
  }

  /** @type {(mark: string, skipped: boolean) => void} */
  #tell(mark, skipped) {
    for (const entry of this.listeners) {
      const isHeard = (entry[0] === mark || entry[0] === '*') && this.listeners.includes(entry);
      if (isHeard) guarded(() => entry[1]({ mark, skipped }));
    }
  }

  #schedule() {
    this.next = this.#start + (this.#moments.at(-1)?.at ?? NEVER);
  }

  step() {
    const moment = this.#moments.pop();
    this.#schedule();
    if (!moment) return;
    this.#come.set(moment.key, moment.count + 1);
    moment.fire(moment.count, moment.at < this.#skippedTo ? 'skip' : '', moment.at);
  }

  /** Ends the sections that have no end. */
  release() {
    const { spans, clock, clip } = this.plan;
    if (this.isOver || !spans.includes(NEVER)) return;
    clip.sections.forEach(({ name }, number) => {
      if (spans[number] === NEVER) this.#playing.lengths[name] = max(this.time - clock.starts[number], 0);
    });
    this.layOut();
    // A row that ends something must come, even if the loop that has its mark never got so far.
    for (const { mark, fire, isOwed } of this.staging.hooks ?? [])
      if (isOwed && !this.plan.comings(mark).length) fire(0, 'cut', 0);
    this.#player.refresh();
  }

  skip() {
    if (this.isOver) return;
    if (this.staging.repeats !== undefined) return this.end('skipped');
    this.release();
    const target = this.plan.clock.starts[this.plan.clip.skipTo];
    if (target <= this.age) return;
    this.#start = this.#player.now - (this.#skippedTo = target);
    this.#schedule();
    this.#player.hush(({ owner }) => owner === this);
    this.#player.refresh();
  }

  /** Ends it early, as a cue row does: the layers that it moves take their final poses. */
  cut() {
    for (const moment of this.#moments.toReversed()) {
      if (this.staging.hooks?.some(({ key }) => key === moment.key)) moment.fire(moment.count, 'cut', moment.at);
    }
    this.end('ended');
  }

  stop() {
    this.end('stopped');
    this.#player.hush(({ owner }) => owner === this, 0);
    this.#player.poses.forget((run) => run === this);
    this.#player.refresh();
  }

  /** @param {'ended' | 'skipped' | 'stopped'} how */
  end(how) {
    if (this.isOver) return;
    const player = this.#player;
    this.#finalTime = this.plan.length < NEVER ? this.plan.length : this.time;
    this.isOver = true;
    this.#moments = [];
    this.listeners = [];
    player.runs.delete(this);
    player.agenda.delete(this);
    if (how !== 'stopped') player.hush(({ owner, cue }) => owner === this && (cue.loop || cue.until !== undefined));
    player.refresh();
    this.#settle(how);
  }

  /** @param {Posed[]} nodes */
  add(nodes) {
    const { drawing, place } = this;
    const first = nodes.length;
    drawing.add(nodes, this.time);
    this.staging.adorn?.(nodes, first, this);
    if (!place) return;
    const [x, y] = this.plan.stage.point(place);
    const pose = { ...REST, x: x - drawing.at.x, y: y - drawing.at.y };
    for (let number = first; number < nodes.length; number++) nodes[number] = moved(nodes[number], pose, drawing.at);
  }
}
