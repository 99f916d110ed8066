// One playing of a clip, laid out: its length, its marks, and its values at any time from its start.
import { channelOf } from './channel.js';
import { clockOf } from './clock.js';
import { countUp } from './count.js';
import { emissionsOf } from './emissions.js';
import { own } from './errors.js';
import { NEVER, WHITE, floor, lazy, min, ticks, trunc } from './numbers.js';
import { general, money } from './words.js';

/** @import { Plan, Playing, Stage } from './inner.js' */

/** @type {Partial<typeof import('./skeletons.js')>} What a show loads only if it needs it. */
export const extras = {};
export const SEED = 48;
/** As the studio does, it foresees this many passes of a loop at first. */
export const PASSES = 1000;
const MENTION = /\{([\p{L}\p{N}_-]+)(:digits)?\}/gu;

/** @type {(stage: Stage, playing: Playing, passes?: number) => Plan} */
export function planOf(stage, { name, given, seed = SEED, fast, lengths = {}, total, loop }, passes = PASSES) {
  const clip = stage.clip(name);
  const { parameters, sections, tiers, elastic, looping } = clip;
  const pace = fast && clip.fast ? 2 : 1;
  const values = Object.fromEntries(
    Object.entries(parameters).map(([key, { type, sample }]) => {
      const value = own(given, key) ?? sample;
      return [key, type === 'place' && !stage.spot(value).layer ? stage.point(value) : value];
    }),
  );

  const [first, each, landing] = tiers?.legs ?? [];
  const legs = [lengths['tiers.first'] ?? floor(first / pace), lengths['tiers.each'] ?? floor(each / pace), landing];
  const count = tiers && countUp(stage.data.tiers, values[tiers.amount], values[tiers.bet], legs, tiers.ease);
  /** @type {(number: number) => number | undefined} Nothing changes the length of the section that counts. */
  const counted = (number) => (number === tiers?.section ? count?.length : undefined);
  const usual = sections.map(({ ms }, number) => counted(number) ?? floor(ticks(ms) / pace));
  if (total !== undefined) {
    // If time is short, the first sections hurry.
    for (let number = usual.length; number--;) {
      if (number !== elastic) total -= usual[number] = min(usual[number], total);
    }
    usual[elastic] = total > NEVER / 2 ? NEVER : total;
  }
  const spans = sections.map(
    ({ name }, number) => counted(number) ?? own(lengths, name) ?? (loop && number === looping ? NEVER : usual[number]),
  );
  const clock = clockOf(clip, spans, passes);
  const { starts, passings } = clock;
  const countStart = starts[tiers?.section ?? 0];

  /** @type {Plan} */
  const plan = {
    ...clock,
    clip,
    stage,
    seed,
    pace,
    spans,
    length: starts[spans.length],
    layers: [],
    marks: new Map(),
    comings: (moment) => (typeof moment === 'number' ? passings(moment) : (plan.marks.get(moment)?.() ?? [])),
    filled(value) {
      if (!value?.parameter) return value?.layer ? stage.point(value.layer) : value;
      let given = values[value.parameter];
      if (typeof given === 'number') given = given * value.times + value.plus;
      if (value.type === 'place') return stage.point(given);
      if (value.type !== 'colour') return value.type === 'flag' ? +!!given : given;
      const digits = /^\s*(#|0x)?([\da-f]+)\s*$/i.exec(given)?.[2];
      return digits ? parseInt(digits.slice(-6), 16) : WHITE;
    },
    worded: (words, time, roll = 1, first = 0) =>
      words.replace(MENTION, (mention, name, bare) => {
        const type = own(parameters, name)?.type;
        let value = type ? values[name] : own(count?.at(time - countStart) ?? {}, name);
        if (Array.isArray(value)) return value.map((each) => general(each, 6)).join(', ');
        if (typeof value !== 'number') return value ?? mention;
        if (roll !== 1) value = trunc(first + (value - first) * roll);
        if (type !== 'number') return money(value, stage.data.currency, bare);
        return roll === 1 ? general(value, 12) : value;
      }),
  };

  /** @type {(mark: string, times: () => number[]) => unknown} Arrivals are worked out from the other marks. */
  const add = (mark, times) =>
    plan.marks.set(
      mark,
      lazy(() => times().filter((time) => time < NEVER)),
    );
  add('start', () => [0]);
  for (const [mark, times] of count?.marks ?? []) add(mark, () => times.map((time) => countStart + time));
  sections.forEach(({ name }, number) => add(name, () => [starts[number]]));
  for (const [mark, ms] of clip.marks) add(mark, () => passings(ms));
  plan.layers = ((stage.orientation === 'portrait' && clip.portrait) || clip.layers).map((data) => {
    const channels = data.channels.map((channel) => channelOf(plan, channel));
    const emissions = data.emitter && emissionsOf(plan, data.name, data.emitter, channels);
    if (emissions && data.emitter?.flies) {
      add(`${data.name}_arrive`, () => [...new Set(emissions.arrivals())]);
      add(`${data.name}_done`, () => emissions.arrivals().slice(-1));
    }
    return { data, channels, emissions, skeleton: data.skeleton && extras.skeletonOf?.(plan, data, add, passes) };
  });
  add('end', () => [plan.length]);
  return plan;
}
