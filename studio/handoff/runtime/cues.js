// The timing table's rows, fired by the game's signals.
import { tiersReached } from './count.js';
import { fail, find, own } from './errors.js';
import { NEVER, crc32, max, min, stepAt, ticks } from './numbers.js';
import { Posed } from './posed.js';
import { PASSES, Run, SEED } from './run.js';

/** @typedef {import('./data.js').Row} Row */
/** @typedef {import('./types.js').SignalOptions} Options */
/**
 * @typedef {object} Phase One playing of a phase, as far as the signals tell.
 * @property {number} start
 * @property {number} end
 * @property {number} [skipped] When.
 * @property {Options} options Those of its signals so far.
 * @property {Map<string, number>} counts Of each anchor.
 * @property {Set<Row>} played The rows that a skip has played.
 */
/** @typedef {{row: Row, phase: Phase, options: Options, repeat: number}} Firing */
/** @typedef {Firing & import('./player.js').Due & {isSkipped(): boolean}} Pending */
/** @typedef {Firing & import('./player.js').Shown & {stop: number}} StageEmitter */

export class Cues {
  #player;
  #skippedAt = -1;
  /** @type {Map<string, Phase>} */
  #phases = new Map();
  /** @type {Set<Pending>} */
  #pending = new Set();
  /** @type {WeakMap<Run, Firing>} */
  #began = new WeakMap();

  /** @param {import('./player.js').Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** @type {(anchor: string, given: Options) => void} */
  signal(anchor, given) {
    const { stage, now } = this.#player;
    const rows = find(stage.data.cues, anchor, 'anchor');
    const [name, mark] = anchor.split('.');
    const time = now + ticks(max(given.inMs ?? 0, 0));
    const known = this.#phases.get(name);
    const isNew = !known || mark === 'start' || known.end < now;
    /** @type {Phase} */
    const phase = isNew
      ? { start: time, end: NEVER, options: { path: name }, counts: new Map(), played: new Set() }
      : known;
    const options = { ...phase.options, ...given };
    if (options.place) stage.point(options.place);
    this.#require(rows, options, anchor);
    if (isNew) for (const other of this.#phases.values()) other.end = min(other.end, time);
    if (mark === 'end') phase.end = time;
    this.#phases.set(name, phase);
    phase.options = options;
    const repeat = phase.counts.get(mark) ?? 0;
    phase.counts.set(mark, repeat + 1);
    for (const row of this.#fitting(rows, options)) {
      const firing = { row, phase, options, repeat };
      const outlasts = mark === 'end' && row.offsetMs >= 0;
      const isSkipped = () => !outlasts && phase.skipped === this.#player.now && row.begins;
      if (isSkipped()) this.#passOver(firing, true);
      else this.#schedule(firing, max(time + ticks(row.offsetMs), now), isSkipped);
    }
  }

  /** @type {(rows: Row[], options: Options) => Row[]} Those whose conditions hold. */
  #fitting(rows, { tier, amount, bet }) {
    const { data, orientation } = this.#player.stage;
    if (amount !== undefined && (bet !== undefined || !data.bigWins || !amount)) {
      tier ??= !amount ? 'none' : (data.bigWins && tiersReached(data.tiers, amount, bet ?? 0).pop()?.name) || 'small';
    }
    return rows.filter(({ id, tiers, orientations }) => {
      if (tiers && !tier) this.#player.warn(`the row "${id}" is for some wins only: signal it with amount and bet`);
      return orientations.includes(orientation) && (!tiers || tiers.includes(tier ?? ''));
    });
  }

  /** @type {(rows: Row[], options: Options, anchor: string) => void} A player must never see a sample amount. */
  #require(rows, options, anchor) {
    for (const row of this.#fitting(rows, options)) {
      const asked = (row.begins && own(this.#player.stage.data.clips, row.clip ?? '')?.parameters) || {};
      for (const name of /** @type {const} */ (['amount', 'bet'])) {
        if (name in asked && !(name in row.arguments) && !Number.isSafeInteger(options[name])) {
          fail(`"${anchor}" needs ${name}, in whole minor units, for the clip "${row.clip}"`);
        }
      }
      this.#require(row.rows, options, anchor);
    }
  }

  /** @type {(firing: Firing, next: number, isSkipped: () => boolean) => void} */
  #schedule(firing, next, isSkipped) {
    /** @type {Pending} */
    const pending = { ...firing, next, isSkipped, step: () => (this.#drop(pending), this.#fire(firing)) };
    this.#pending.add(pending);
    this.#player.agenda.add(pending);
    this.#player.refresh();
  }

  /** @param {Pending} pending */
  #drop(pending) {
    this.#pending.delete(pending);
    this.#player.agenda.delete(pending);
  }

  /** @type {(firing: Firing, isSkip: boolean) => void} Drops what was still to begin, and brings forward the rest. */
  #passOver(firing, isSkip) {
    const { row, phase } = firing;
    const plays = isSkip && (row.onSkip === 'play_each' || (row.onSkip === 'play_once' && !phase.played.has(row)));
    if (plays) phase.played.add(row);
    if (plays || !row.begins) this.#fire(firing);
    else if (own(this.#player.stage.data.clips, row.clip ?? '')?.moves) this.#fire(firing, true);
  }

  skip() {
    const player = this.#player;
    const { now } = player;
    for (const phase of this.#phases.values()) if (phase.start <= now && now < phase.end) phase.skipped = now;
    player.hush(({ cue }) => cue.onSkip === 'cut');
    for (const each of this.#emitters) if (each.row.onSkip === 'cut') player.emitters.delete(each);
    for (const run of [...player.runs]) {
      if (this.#began.get(run)?.row.onSkip !== 'cut') continue;
      // No later row can stop or replace it as it leaves.
      this.#began.delete(run);
      run.skip();
    }
    this.#skippedAt = now;
    for (const pending of [...this.#pending].sort((one, other) => one.next - other.next)) {
      if (!pending.isSkipped()) continue;
      this.#drop(pending);
      this.#passOver(pending, true);
    }
  }

  get #emitters() {
    return /** @type {Set<StageEmitter>} */ (this.#player.emitters);
  }

  /** @type {(firing: Firing, isOvertaken?: boolean) => void} An overtaken clip only leaves its final poses. */
  #fire(firing, isOvertaken = false) {
    const player = this.#player;
    const { row, phase, options, repeat } = firing;
    const { action, target, clip, begins } = row;
    if (row.lacks)
      return void (begins && player.warn(`the row "${row.id}" is left out, since its ${row.lacks} is not approved`));
    /** @type {(other?: Firing) => boolean} A stop left over from a skipped phase must not reach a later phase's effect. */
    const reaches = (other) =>
      other?.row?.target === target && other.row.clip === clip && other.phase.start <= phase.start;
    const seed = crc32(`${options.seed ?? SEED}|${options.path}|${row.id}|${repeat}`);
    if (row.subject === 'sound') {
      if (action !== 'play_sound') player.hush(({ owner }) => reaches(owner));
      if (begins) player.play(target, action === 'loop_sound', row, firing);
    } else if (clip) {
      const earlier = [...player.runs].filter((run) => reaches(this.#began.get(run)));
      // It takes over the layers that the earlier one moves, from wherever they are.
      if (begins) this.#play(firing, clip, seed, isOvertaken);
      for (const run of earlier) {
        if (begins || run.plan.looping < 0) run.cut();
        else run.release();
      }
    } else {
      for (const each of this.#emitters) {
        if (!reaches(each)) continue;
        if (action === 'hide_emitter') player.emitters.delete(each);
        else each.stop = min(each.stop, player.now);
      }
      if (begins && player.effects) this.#emit(firing, seed);
    }
  }

  /** @type {(firing: Firing, name: string, seed: number, isOvertaken: boolean) => void} */
  #play(firing, name, seed, isOvertaken) {
    const player = this.#player;
    const { row, options } = firing;
    const hooks = this.#fitting(row.rows, options).map((hung) => {
      const { id, mark = '', offsetMs, begins } = hung;
      const outlasts = mark === 'end' && offsetMs >= 0;
      /** @type {import('./run.js').Moment['fire']} */
      const fire = (count, passed, at) => {
        const hungFiring = { ...firing, row: hung, repeat: firing.repeat * PASSES + count };
        if (passed && !outlasts) return this.#passOver(hungFiring, passed === 'skip');
        const isSkipped = () =>
          row.onSkip === 'cut' && this.#skippedAt === player.now && at < run.plan.clock.starts[run.plan.clip.skipTo];
        this.#schedule(hungFiring, player.now + max(ticks(offsetMs), 0), isSkipped);
      };
      const isOwed = !begins && player.stage.clip(name).marks.some(([own]) => own === mark);
      return { key: `row ${id}`, mark, lead: min(ticks(offsetMs), 0), fire, isOwed };
    });
    /** @type {Run} */
    const run = new Run(player, {
      name,
      seed,
      given: { amount: options.amount, bet: options.bet, ...row.arguments },
      locate: (stage) => stage.focused(row.target, options.place),
      loop: row.goesOn && !isOvertaken,
      hooks,
      isCued: !isOvertaken,
    });
    this.#began.set(run, firing);
    if (isOvertaken) run.end('skipped');
  }

  /** @type {(firing: Firing, seed: number) => void} */
  #emit(firing, seed) {
    const player = this.#player;
    const layer = firing.row.target;
    const [start, id] = [player.now, `${layer}.${player.serial++}`];
    player.poses.forget((run, name) => run.isOver && name === layer);
    /** @type {StageEmitter} */
    const emitter = {
      ...firing,
      stop: NEVER,
      add(nodes) {
        const { stage, now } = player;
        const { rate, layers, presets } = stage.data;
        const { preset = '', flyTo } = own(layers, layer) ?? {};
        // An edit may have taken its preset away.
        if (now >= emitter.stop + ticks(own(presets, preset)?.longestLifeMs ?? -Infinity))
          return void player.emitters.delete(emitter);
        const { x, y, depth, scale } = (emitter.entrance = stage.focused(layer, firing.options.place));
        const node = Posed.of({ id, layer, depth, x, y, zoom: scale });
        const changes = (flyTo ? node.local(stage.point(flyTo)) : []).map((value, axis) => ({
          step: 0,
          key: `moveTo${'XY'[axis]}`,
          value,
        }));
        const stopStep = emitter.stop < NEVER ? stepAt(emitter.stop - start, rate) : null;
        node.content = {
          kind: 'particles',
          preset,
          seed,
          rate,
          stopStep,
          step: stepAt(now - start, rate),
          home: null,
          changes,
        };
        nodes.push(node);
      },
    };
    player.emitters.add(emitter);
  }
}
