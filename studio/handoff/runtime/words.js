// Amounts and numbers as text.
import { abs } from './numbers.js';

/** @import { ShowData } from './data.js' */

/** @type {(amount: number, currency: ShowData['currency'], bare: boolean) => string} */
export function money(amount, { before, after, decimals }, bare) {
  const digits = String(abs(amount)).padStart(decimals + 1, '0');
  const point = digits.length - decimals;
  const whole = digits.slice(0, point).replace(/\B(?=(\d{3})+$)/g, ',');
  const text = (amount < 0 ? '-' : '') + whole + (decimals ? `.${digits.slice(point)}` : '');
  return bare ? text : before + text + after;
}

/** @type {(number: number, digits: number) => string} As Python's format `g`. */
export function general(number, digits) {
  const rounded = number.toExponential(digits - 1);
  const [mantissa, exponent] = rounded.split('e');
  if (+exponent >= -4 && +exponent < digits) return String(+rounded);
  return `${+mantissa}e${exponent[0]}${exponent.slice(1).padStart(2, '0')}`;
}
