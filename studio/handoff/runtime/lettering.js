// One line of text, set as the studio sets it: each letter on whole pixels.
import { round } from './numbers.js';

/** @import { Media } from './inner.js' */
/** @import { Label } from './types.js' */

const UNITS = 2048;
/** Only Roboto comes in bold, so other faces are outlined by this share of their size. */
const THICKENING = 0.03;
/** A letter alone, or a stretch of a script whose letters may join. */
const PIECES = /[ -\u052f\u1e00-\u20ff]|[^ -\u052f\u1e00-\u20ff]+(?: [^ -\u052f\u1e00-\u20ff]+)*/gu;

/**
 * Its lengths are shares of the size. `draw` paints it in the context's fill, a bitmap font in its own colours.
 * @param {Media} media
 * @param {Label} label
 * @param {CanvasRenderingContext2D} context
 */
export function setLine({ assets }, { text, font, bold }, context) {
  const own = assets.get(font || 'label_font');
  const { pictures, bitmapFont, face } = own ?? assets.get(bold ? 'Roboto Bold' : 'Roboto') ?? {};
  const setSize = (/** @type {number} */ size) => (context.font = `${size}px ${face?.family},sans-serif`);
  let [width, ascent, height, previous] = [0, 1900 / UNITS, 2400 / UNITS, ''];

  text = text.normalize();
  setSize(UNITS);
  if (own) {
    const ink = context.measureText('|MÉqgy');
    ascent = ink.actualBoundingBoxAscent / UNITS;
    height = bitmapFont?.line ?? ascent + ink.actualBoundingBoxDescent / UNITS;
  }
  const pieces = bitmapFont
    ? [...text].filter((char) => pictures?.has(char))
    : (text.replace(/\s/g, ' ').match(PIECES) ?? []);
  const drawers = pieces.map((piece) => {
    const glyph = pictures?.get(piece);
    // The studio kerns only bitmap fonts.
    const pen = (width += bitmapFont?.kerning[previous + piece] ?? 0);
    previous = piece;
    if (bitmapFont && glyph) {
      const { page, x, y, w, h, left, top } = glyph;
      width += glyph.width / bitmapFont.size;
      return (/** @type {number} */ size, scale = size / bitmapFont.size) =>
        context.drawImage(page, x, y, w, h, round(pen * size + left * scale), top * scale, w * scale, h * scale);
    }
    width += context.measureText(piece).width / UNITS;
    return (/** @type {number} */ size) => {
      context.fillText(piece, round(pen * size), round(ascent * size));
      if (bold && own) context.strokeText(piece, round(pen * size), round(ascent * size));
    };
  });

  /** @param {number} size In pixels. */
  function draw(size) {
    setSize(size);
    context.lineWidth = THICKENING * size;
    context.lineJoin = 'round';
    for (const drawer of drawers) drawer(size);
  }
  return { width, height, draw };
}
