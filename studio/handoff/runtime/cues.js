// The timing table's rows, fired by the game's signals.
import { tiersReached } from './count.js';
import { particlesOf } from './emissions.js';
import { fail, find, own } from './errors.js';
import { NEVER, crc32, max, min, stepAt, ticks } from './numbers.js';
import { PASSES, SEED } from './plan.js';
import { local, posedOf } from './posed.js';
import { startRun } from './run.js';

/** @import { Row } from './data.js' */
/** @import { Due, Firing, Hook, Phase, Player, Run, StageEmitter } from './inner.js' */
/** @import { SignalOptions } from './types.js' */

/** @typedef {SignalOptions} Options */
/** @typedef {Due & {overtake?(): unknown}} Pending */

/** @param {Player} player */
export function cuesOf(player) {
  const { runs, emitters, hush, warn } = player;
  /** @type {Set<Pending>} */
  const agenda = player.agenda;
  /** @type {Map<string, Phase>} */
  const phases = new Map();

  /** @type {(rows: Row[], options: Options) => Row[]} Those whose conditions hold. */
  function fitting(rows, { tier, amount, bet, atOrBelowStake }) {
    const { data, orientation } = player.stage;
    if (amount !== undefined && (bet !== undefined || !data.bigWins || !amount)) {
      tier ??= !amount ? 'none' : (data.bigWins && tiersReached(data.tiers, amount, bet ?? 0).pop()?.name) || 'small';
    }
    return rows.filter(({ id, tiers, orientations, atOrBelowStake: returns }) => {
      if (tiers && !tier) warn(`the row "${id}" is for some wins only: signal it with amount and bet`);
      if (returns?.length && atOrBelowStake === undefined) warn(`the row "${id}" needs atOrBelowStake in its signal`);
      if (returns && !returns.some((each) => each === atOrBelowStake)) return false;
      return orientations.includes(orientation) && (!tiers || tiers.includes(tier ?? ''));
    });
  }

  /** @type {(rows: Row[], options: Options) => void} A player must never see a sample amount. */
  function demand(rows, options) {
    for (const row of fitting(rows, options)) {
      for (const [name, complaint] of row.needs) if (!Number.isSafeInteger(options[name])) fail(complaint);
      demand(row.rows, options);
    }
  }

  /** @type {(firing: Firing, next: number, isSkipped: () => unknown) => void} `isSkipped` is asked at each skip. */
  function schedule(firing, next, isSkipped) {
    /** @type {Pending} */
    const pending = {
      next,
      step: () => agenda.delete(pending) && fire(firing),
      overtake: () => isSkipped() && agenda.delete(pending) && passOver(firing, true),
    };
    agenda.add(pending);
    player.refresh();
  }

  /** @type {(firing: Firing, isSkip: boolean) => void} Drops what was still to begin, and brings forward the rest. */
  function passOver(firing, isSkip) {
    const { row, phase } = firing;
    const plays = isSkip && (row.onSkip === 'play_each' || (row.onSkip === 'play_once' && !phase.played.has(row)));
    if (plays) phase.played.add(row);
    if (plays || !row.begins) fire(firing);
    else if (row.moves) fire(firing, true);
  }

  /** @type {(firing: Firing, isOvertaken?: boolean) => unknown} An overtaken clip only leaves its final poses. */
  function fire(firing, isOvertaken) {
    const { row, phase, options, repeat } = firing;
    const { action, target, clip, begins, warning } = row;
    if (warning) return begins && warn(warning);
    /** @type {(other?: Firing) => boolean} A stop left over from a skipped phase must not reach a later phase's effect. */
    const reaches = (other) =>
      other?.row?.target === target && other.row.clip === clip && other.phase.start <= phase.start;
    const seed = crc32(`${options.seed ?? SEED}|${options.path}|${row.id}|${repeat}`);
    if (row.subject === 'sound') {
      if (action !== 'play_sound') hush(({ owner }) => reaches(owner));
      if (begins) player.play(target, action === 'loop_sound', row, firing);
    } else if (clip) {
      const earlier = [...runs].filter(({ staging }) => reaches(staging.firing));
      // It takes over the layers that the earlier one moves, from wherever they are.
      if (begins) play(firing, clip, seed, isOvertaken);
      for (const run of earlier) {
        if (begins || run.plan.clip.looping < 0) run.cut();
        else run.release();
      }
    } else {
      for (const each of [...emitters].filter(reaches)) {
        if (action === 'hide_emitter') emitters.delete(each);
        each.stop = min(each.stop, player.now);
      }
      if (begins && player.show.effects) emit(firing, seed);
    }
  }

  /** @type {(firing: Firing, name: string, seed: number, isOvertaken?: boolean) => void} */
  function play(firing, name, seed, isOvertaken) {
    const { row, options, repeat } = firing;
    /** @type {Hook[]} */
    const hooks = fitting(row.rows, options).map((hung) => ({
      row: hung,
      fire(count, passed, at) {
        const hungFiring = { ...firing, row: hung, repeat: repeat * PASSES + count };
        if (passed && !hung.outlasts) return passOver(hungFiring, passed === 'skip');
        const isSkipped = () => row.cuts && at < run.plan.starts[run.plan.clip.skipTo];
        schedule(hungFiring, player.now + max(hung.offset, 0), isSkipped);
      },
    }));
    /** @type {Run} */
    const run = startRun(player, {
      name,
      seed,
      given: { amount: options.amount, bet: options.bet, ...row.arguments },
      locate: (stage) => stage.focused(row.target, options.place),
      loop: row.goesOn && !isOvertaken,
      isCued: row.bringsOn && !isOvertaken,
      hooks,
      firing,
    });
    if (isOvertaken) run.end('skipped');
  }

  /** @type {(firing: Firing, seed: number) => void} */
  function emit(firing, seed) {
    const layer = firing.row.target;
    const [start, id] = [player.now, `${layer}.${player.serial++}`];
    player.poses.forget((run, name) => run.isOver && name === layer);
    /** @type {StageEmitter} */
    const emitter = {
      ...firing,
      stop: NEVER,
      nodes() {
        const { stage, now } = player;
        const { rate, layers, presets } = stage.data;
        const { preset = '', flyTo } = own(layers, layer) ?? {};
        // An edit may have taken its preset away.
        if (!(now < emitter.stop + ticks(presets[preset]?.longestLifeMs))) {
          emitters.delete(emitter);
          return [];
        }
        const { x, y, depth, scale } = (emitter.entrance = stage.focused(layer, firing.options.place));
        const node = posedOf({ id, layer, depth, x, y, zoom: scale });
        const aim = flyTo ? local(node, stage.point(flyTo)) : [];
        const changes = aim.map((value, axis) => ({ step: 0, key: `moveTo${'XY'[axis]}`, value }));
        node.content = particlesOf(preset, rate, { seed, start, stop: emitter.stop }, null, changes);
        node.content.step = stepAt(now - start, rate);
        return [node];
      },
    };
    emitters.add(emitter);
  }

  return {
    /** @type {(anchor: string, given?: Options) => void} */
    signal(anchor, given = {}) {
      const { stage, now } = player;
      const rows = find(stage.data.cues, anchor, 'anchor');
      const [name, mark] = anchor.split('.');
      const time = now + ticks(max(given.inMs ?? 0, 0));
      const known = phases.get(name);
      const isNew = !known || mark === 'start' || known.end < now;
      /** @type {Phase} */
      const phase = isNew ? { start: time, end: NEVER, options: { path: name }, counts: {}, played: new Set() } : known;
      const options = { ...phase.options, ...given };
      stage.spot(options.place);
      demand(rows, options);
      if (isNew) for (const [, other] of phases) other.end = min(other.end, time);
      if (mark === 'end') phase.end = time;
      phases.set(name, phase);
      phase.options = options;
      const repeat = phase.counts[anchor] ?? 0;
      phase.counts[anchor] = repeat + 1;
      for (const row of fitting(rows, options)) {
        const firing = { row, phase, options, repeat };
        const isSkipped = () => !row.outlasts && row.begins && phase.skipped === player.now;
        if (isSkipped()) passOver(firing, true);
        else schedule(firing, max(time + row.offset, now), isSkipped);
      }
    },

    /** The player's skip, of the game's own runs too. */
    skip() {
      const { now } = player;
      for (const [, phase] of phases) if (phase.start <= now && now < phase.end) phase.skipped = now;
      hush(({ cue }) => cue.cuts);
      for (const each of emitters) if (each.row.cuts) emitters.delete(each);
      for (const { staging, skip } of [...runs]) {
        if (staging.hooks ? !staging.firing?.row.cuts : staging.repeats === NEVER) continue;
        // No later row can stop or replace it as it leaves.
        delete staging.firing;
        skip();
      }
      for (const pending of [...agenda].sort((one, other) => one.next - other.next)) pending.overtake?.();
      player.refresh();
    },
  };
}
