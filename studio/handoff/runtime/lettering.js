// One line of text, set as the studio sets it: each letter on whole pixels.
import { round } from './numbers.js';

/** @typedef {import('./media.js').Media} Media */
/** @typedef {Extract<import('./types.js').Node['content'], {kind: 'label'}>} Label */

const UNITS = 2048;
/** Only Roboto comes in bold, so other faces are outlined by this share of their size. */
const THICKENING = 0.015;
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
  const { pictures, bitmapFont } = own ?? {};
  const face = (own ?? assets.get(bold ? 'Roboto Bold' : 'Roboto'))?.face;
  const family = face ? `"${face.family}",sans-serif` : 'Roboto,sans-serif';
  const weight = bold && !face ? 'bold ' : '';
  let [width, ascent, height, previous] = [0, 1900 / UNITS, 2400 / UNITS, ''];

  text = text.normalize();
  context.font = `${weight}${UNITS}px ${family}`;
  if (bitmapFont) {
    height = bitmapFont.line / bitmapFont.size;
  } else if (own) {
    const ink = context.measureText('|MÉqgy');
    ascent = ink.actualBoundingBoxAscent / UNITS;
    height = ascent + ink.actualBoundingBoxDescent / UNITS;
  }
  const pieces = bitmapFont
    ? [...text].filter((char) => pictures?.has(char))
    : (text.replace(/\s/g, ' ').match(PIECES) ?? []);
  const pens = pieces.map((piece) => {
    const glyph = pictures?.get(piece);
    let advance;
    if (bitmapFont && glyph) {
      advance = glyph.width / bitmapFont.size;
      width += (bitmapFont.kerning.get(`${previous.codePointAt(0)} ${piece.codePointAt(0)}`) ?? 0) / bitmapFont.size;
    } else {
      // The studio kerns only bitmap fonts.
      advance = context.measureText(piece).width / UNITS;
    }
    previous = piece;
    return (width += advance) - advance;
  });

  /** @param {number} size In pixels. */
  function draw(size) {
    context.font = `${weight}${size}px ${family}`;
    context.lineWidth = 2 * THICKENING * size;
    context.lineJoin = 'round';
    pieces.forEach((piece, index) => {
      const glyph = pictures?.get(piece);
      const pen = pens[index] * size;
      if (bitmapFont && glyph) {
        const { page, x, y, w, h, left, top } = glyph;
        const scale = size / bitmapFont.size;
        context.drawImage(page, x, y, w, h, round(pen + left * scale), top * scale, w * scale, h * scale);
      } else {
        context.fillText(piece, round(pen), round(ascent * size));
        if (bold && own) context.strokeText(piece, round(pen), round(ascent * size));
      }
    });
  }
  return { width, height, draw };
}
