// A count from 0 through the win tiers.
import { easing } from './easing.js';
import { ceil, clamp, min, startsOf, trunc, upTo } from './numbers.js';

/** @import { Ease, ShowData } from './data.js' */

/** @typedef {ShowData['tiers']} Tiers */

/** @type {(tiers: Tiers, amount: number, bet: number) => (Tiers[0] & {least: number})[]} */
export const tiersReached = (tiers, amount, bet) =>
  tiers
    // Rounded before the ceiling, since 1.1 × 100 is a hair over 110.
    .map((tier) => ({ ...tier, least: ceil(+(tier.bets * bet).toFixed(6)) }))
    .filter(({ least }) => least <= amount);

/**
 * Times are from its own start. Until the first tier is reached, that tier's title shows.
 * @param {Tiers} tiers
 * @param {number} amount
 * @param {number} bet
 * @param {number[]} lengths To the first tier, to each further one, and for a landing exactly on one.
 * @param {Ease} ease
 */
export function countUp(tiers, amount, bet, [first, each, landing], ease) {
  const reached = tiersReached(tiers, amount, bet);
  const amounts = [0, ...reached.map(({ least }) => least), amount];
  const legs = [first, ...reached.map(() => each)];
  const last = reached.length;
  if (last && amounts[last] === amount) legs[last] = min(each, landing);
  const starts = startsOf(legs);
  const length = starts[last + 1];
  const eased = easing(ease);
  /** @type {[string, number[]][]} */
  const marks = reached.map(({ name }, number) => [`reached_${name}`, [starts[number + 1]]]);
  marks.push(['tier_up', starts.slice(2, -1)], ['counted', [length]]);
  /** @type {(time: number) => Record<string, number | string>} */
  const at = (time) => {
    const leg = clamp(upTo(starts, time) - 1, 0, last);
    const since = time - starts[leg];
    const share = since >= legs[leg] ? 1 : since > 0 ? clamp(eased(since / legs[leg])) : 0;
    const count = trunc(amounts[leg] + (amounts[leg + 1] - amounts[leg]) * share);
    return { count, tier: (reached[leg - 1] ?? tiers[0])?.title ?? '' };
  };
  return { length, marks, at };
}
