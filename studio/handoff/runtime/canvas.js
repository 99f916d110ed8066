// Canvases to paint on.

/** @import { Pixels } from './inner.js' */

export const MAX_SIDE = 4096;

export const newContext = () =>
  /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));

/**
 * Giving a canvas a size, even its own, clears it and resets its context.
 * @type {(context: CanvasRenderingContext2D, w: number, h: number) => Pixels}
 */
export const cleared = ({ canvas }, w, h) => ({
  page: canvas,
  x: 0,
  y: 0,
  w: (canvas.width = w),
  h: (canvas.height = h),
});
