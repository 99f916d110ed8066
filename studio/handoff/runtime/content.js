// What a picture, a text or a solid shows at a time.
import { CONTENT } from './codes.js';
import { find } from './errors.js';
import { SECOND, clamp, max, min, trunc, upTo } from './numbers.js';

/** @import { Plan, PlannedLayer, StillContent } from './inner.js' */

/**
 * @param {Plan} plan
 * @param {PlannedLayer} layer
 * @param {Float64Array} numbers The layer's, at that time.
 * @param {number} time
 * @returns {StillContent | undefined}
 */
export function contentOf({ stage, layers, length, filled, worded }, { data, channels }, numbers, time) {
  const { picture, text, solid, still, words } = data;
  const [width, height, size, color, roll] = numbers.subarray(CONTENT);
  const hasArea = width > 0 && height > 0;
  const keyed = channels.find(({ data }) => data.type === 'words')?.at(time) ?? filled(words);
  if (picture) {
    const { frames, rate, loop } = picture;
    const count = trunc(rate ? (time * rate) / SECOND : (time / max(length, 1)) * frames.length);
    const frame = frames[loop && rate ? count % frames.length : min(count, frames.length - 1)];
    const key = worded(picture.asset, time);
    if (key && find(stage.data.art, key, 'picture') && hasArea) {
      return { ...still, key, width, height, frame: worded(frame || keyed, time) };
    }
  } else if (text) {
    const arrivals = layers[text.rollsWith ?? -1]?.emissions?.arrivals() ?? [];
    const arrived = arrivals.length ? upTo(arrivals, time) / arrivals.length : 1;
    const line = worded(keyed, time, clamp(roll) * arrived, filled(text.rollFrom));
    if (line && size > 0) return { ...still, text: line, size, color, maxWidth: filled(text.maxWidth) };
  } else if (solid?.covers) {
    return { ...still, ...stage.size, color };
  } else if (solid && hasArea) {
    return { ...still, width, height, color };
  }
}
