// What a picture, a text or a solid shows at a time.
import { find } from './errors.js';
import { SECOND, clamp, max, min, trunc } from './numbers.js';

/** @typedef {import('./types.js').Node['content']} Content */

/** In a layer's numbers, from here on are its content's: width, height, size, color and roll. */
export const CONTENT = 13;

/** @type {(width: number, height: number, color: number, radius?: number) => import('./types.js').Fill} */
export const fill = (width, height, color, radius = 0) => ({ kind: 'fill', width, height, color, radius });

/** @type {(key: string, width: number, height: number, frame: string, how: any) => import('./types.js').Art} */
export const art = (key, width, height, frame, { fit, border = 0, blur = 0 }) => ({
  kind: 'art',
  key,
  width,
  height,
  frame,
  fit,
  border,
  blur,
});

/**
 * @param {import('./plan.js').Plan} plan
 * @param {import('./plan.js').Plan['layers'][0]} layer
 * @param {Float64Array} numbers The layer's, at that time.
 * @param {number} time
 * @returns {Content | null}
 */
export function contentOf(plan, { data: { picture, text, solid }, channels }, numbers, time) {
  const [width, height, size, color, roll] = numbers.subarray(CONTENT);
  const hasArea = width > 0 && height > 0;
  const keyed = channels.find(({ data }) => data.type === 'words')?.at(time);
  if (picture) {
    const { frames, rate, loop } = picture;
    const count = trunc(rate ? (time * rate) / SECOND : (time / max(plan.length, 1)) * frames.length);
    const frame = frames[loop && rate ? count % frames.length : min(count, frames.length - 1)];
    const key = plan.worded(picture.asset, time);
    if (!key || !find(plan.stage.data.art, key, 'picture') || !hasArea) return null;
    return art(key, width, height, plan.worded(frame || (keyed ?? plan.filled(picture.frame)), time), picture);
  }
  if (text) {
    const { bold, font } = text;
    const arrived = plan.layers[text.rollsWith ?? -1]?.emissions?.arrived(time) ?? 1;
    const words = plan.worded(
      keyed ?? plan.filled(text.words),
      time,
      clamp(roll) * arrived,
      plan.filled(text.rollFrom),
    );
    return words && size > 0
      ? { kind: 'label', text: words, size, color, bold, font, maxWidth: plan.filled(text.maxWidth) }
      : null;
  }
  if (solid?.covers) return fill(plan.stage.size.width, plan.stage.size.height, color);
  return solid && hasArea ? fill(width, height, color, solid.radius) : null;
}
