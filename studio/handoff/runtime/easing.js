// Phaser's eases with their quirks, Hold, and Bézier curves.
import { PI, abs, cos, floor, max, sin, trunc } from './numbers.js';
import { BACK, BOUNCE, CIRC, ELASTIC, EXPO, HOLD, IN, LINEAR, OUT, QUAD, SINE, STEPPED } from './codes.js';

/** @import { Ease } from './data.js' */

/** @typedef {(share: number) => number} Easing From a share of the time to a share of the way. */

const HALVINGS = 30;

/** @type {Easing} */
const linear = (t) => t;

/** @type {Easing[]} */
const SINES = [(t) => 1 - cos((t * PI) / 2), (t) => sin((t * PI) / 2), (t) => (1 - cos(PI * t)) / 2];

/** @type {Easing} */
function bounceOut(t) {
  const arc = t < 1 / 2.75 ? 0 : t < 2 / 2.75 ? 1 : t < 2.5 / 2.75 ? 2 : 3;
  const past = t - (3 - 3 / 2 ** arc) / 2.75;
  return 7.5625 * past * past + (1 - 1 / 4 ** arc);
}

/** @type {(family: number, t: number, overshoot: number) => number} The In curve, which the others mirror. */
function rising(family, t, overshoot) {
  let power = t * t;
  if (family === EXPO) return 2 ** (10 * (t - 1));
  if (family === CIRC) return 1 - Math.sqrt(max(0, 1 - power));
  if (family === BACK) return power * ((overshoot + 1) * t - overshoot);
  if (family === BOUNCE) return 1 - bounceOut(1 - t);
  for (; family > QUAD; family--) power *= t;
  return power;
}

/** @type {(first: number, second: number, t: number) => number} */
const along = (first, second, t) => 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t;

/** @type {(ease: Ease) => Easing} It is asked only for shares between 0 and 1. */
export function easing([family, ...numbers]) {
  const [direction, first, second] = numbers;
  if (family === LINEAR) return linear;
  if (family === SINE) return SINES[direction];
  if (family === HOLD) return floor;
  if (family === STEPPED) return (t) => (trunc(first * t) + 1) * (1 / first);
  if (family > HOLD) {
    const [x1, y1, x2, y2] = numbers;
    return (share) => {
      let t = 0.5;
      for (let count = 0, half = 0.25; count < HALVINGS; count++, half /= 2) {
        t += along(x1, x2, t) < share ? half : -half;
      }
      return along(y1, y2, t);
    };
  }
  if (family === ELASTIC) {
    const amplitude = max(first, 1);
    const phase = (second * Math.asin(1 / amplitude)) / (2 * PI);
    return (t) => {
      const past = direction === IN ? t - 1 : direction === OUT ? t : 2 * t - 1;
      const wave = amplitude * 2 ** (-10 * abs(past)) * sin(((past - phase) * 2 * PI) / second);
      const swing = direction > OUT ? wave / 2 : wave;
      return past < 0 ? -swing : swing + 1;
    };
  }
  // Phaser lowers Expo In by 0.001.
  if (direction === IN) return (t) => rising(family, t, first) - (family === EXPO ? 0.001 : 0);
  /** @type {Easing | undefined} */
  const out = family === QUAD ? (t) => t * (2 - t) : family === BOUNCE ? bounceOut : undefined;
  if (direction === OUT) return out ?? ((t) => 1 - rising(family, 1 - t, first));
  return (t) => {
    if (t < 0.5) return rising(family, 2 * t, first * 1.525) / 2;
    return out ? (out(2 * t - 1) + 1) / 2 : 1 - rising(family, 2 - 2 * t, first * 1.525) / 2;
  };
}
