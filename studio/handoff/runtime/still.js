// Art, a label or a fill as one rectangle of pixels, which is all that a host has to draw.
import { MAX_SIDE, cleared, newContext } from './canvas.js';
import { setLine } from './lettering.js';
import { abs, ceil, floor, lazy, max, min, round } from './numbers.js';

/** @import { Media, Painter, Picture, Still } from './inner.js' */
/** @import { Art, Fill, Label } from './types.js' */

/** @typedef {CanvasRenderingContext2D} Context */

const MOST_DETAIL = 8;
/** Art that is shrunk to less than this would shimmer if the graphics card did it. */
const LEAST_SCALE = 0.7;

/** @param {number} length */
const whole = (length) => max(round(length), 1);

/** @type {(media: Media, isMask?: boolean) => Painter} A mask is always painted. */
export function painterOf(media, isMask) {
  const context = lazy(newContext);
  /** @type {Still} */
  const still = { left: 0, top: 0, width: 0, height: 0, x: 0, y: 0 };
  /** @type {any} All that it was made from. */
  let shown = {};

  /** @type {(left: number, top: number, w: number, h: number, fine: number) => unknown} */
  const box = (left, top, w, h, fine) =>
    Object.assign(still, { left: left / fine, top: top / fine, width: w / fine, height: h / fine });

  /**
   * A clear canvas for `w` by `h` pixels, with a margin for smooth edges and for letters that overhang.
   * @type {(left: number, top: number, w: number, h: number, fine: number, margin?: number) => Context}
   */
  function paint(left, top, w, h, fine, margin = 1) {
    const own = context();
    still.pixels = cleared(own, (w += 2 * margin), (h += 2 * margin));
    box(left - margin, top - margin, w, h, fine);
    own.translate(margin, margin);
    own.fillStyle = own.strokeStyle = '#fff';
    own.imageSmoothingQuality = 'high';
    return own;
  }

  /** @type {(label: Label, zoom: number, fine: number) => void} */
  function makeLabel(label, zoom, fine) {
    const { width, height, draw } = setLine(media, label, context());
    let size = label.size * zoom;
    size *= min((label.maxWidth * zoom * fine) / whole(width * size * fine) || 1, 1);
    fine = min(fine, MAX_SIDE / size / (max(width, height) + 1));
    size *= fine;
    const [w, h] = [whole(width * size), whole(height * size)];
    if (!(size > 0)) return;
    paint(-w / 2, -h / 2, w, h, fine, ceil(size / 2));
    draw(size);
  }

  /** @type {(content: Art | Fill, zoom: number, fine: number) => unknown} */
  function makeShape(content, zoom, fine) {
    const { width, height } = content;
    const most = min(fine, (MAX_SIDE - 2) / zoom / max(width, height));
    const scale = zoom * most;
    const [w, h] = [whole(width * scale), whole(height * scale)];
    if (content.kind === 'fill') {
      // A plain one is a white pixel, stretched. Turned, that would be jagged in a game that does not antialias.
      const isPlain = !content.radius && !isMask && !shown.isTurned;
      const own = isPlain ? paint(0, 0, 1, 1, 1, 0) : paint(-w / 2, -h / 2, w, h, most);
      own.roundRect(0, 0, w, h, content.radius * scale);
      own.fill();
      return isPlain && box(-width / 2, -height / 2, width, height, 1 / zoom);
    }
    const { key, frame, border, fit, blur } = content;
    const { pictures, first } = media.assets.get(key) ?? {};
    // A plain image serves for any frame.
    const picture = frame && pictures?.size !== 1 ? pictures?.get(frame) : first;
    if (!picture) return;
    const { pivotX, pivotY } = picture;
    if (border) {
      const [left, top] = [(0.5 - pivotX) * width * scale, (0.5 - pivotY) * height * scale];
      return slice(paint(left - w / 2, top - h / 2, w, h, most), picture, w, h, border * scale);
    }
    let across = (width / picture.width) * zoom;
    let down = (height / picture.height) * zoom;
    if (fit !== 'stretch') across = down = (fit === 'cover' ? max : min)(across, down);
    const isDirect = !isMask && !blur && min(across, down) * fine >= LEAST_SCALE;
    if (!isDirect) fine = min(fine, MAX_SIDE / 2 / max(picture.w * across, picture.h * down));
    across *= fine;
    down *= fine;
    const left = (picture.left - picture.width * pivotX) * across;
    const top = (picture.top - picture.height * pivotY) * down;
    const [columns, rows] = [whole(picture.w * across), whole(picture.h * down)];
    still.pixels = picture;
    if (isDirect) return box(left, top, columns, rows, fine);
    const reach = round(blur * height * zoom * fine);
    const tall = rows + 2 * reach;
    const own = paint(left, top - reach, columns, tall, fine);
    own.drawImage(picture.page, picture.x, picture.y, picture.w, picture.h, 0, reach, columns, rows);
    if (blur) smear(own, columns, tall, max(floor((2 * tall) / max(reach, 2)), 2));
  }

  return (content, { x, y, zoom, scaleX, scaleY, angle, shear }) => {
    const { assets, density } = media;
    // Content is painted finer as it grows, to stay sharp. A pop passes through only a few such steps.
    const fine = density * min(2 ** floor(Math.log2(max(abs(scaleX), abs(scaleY), 1) / 0.75)), MOST_DETAIL);
    const isTurned = content.kind === 'fill' && !!(angle || shear);
    let changed = shown.zoom !== zoom || shown.fine !== fine || shown.assets !== assets || shown.isTurned !== isTurned;
    for (const key in content) changed ||= key !== 'color' && shown[key] !== /** @type {any} */ (content)[key];
    if (changed) {
      shown = { ...content, zoom, fine, assets, isTurned };
      still.pixels = undefined;
      if (zoom > 0 && content.kind === 'label') makeLabel(content, zoom, fine);
      else if (zoom > 0 && shown.width > 0 && shown.height > 0) makeShape(shown, zoom, fine);
    }
    const isSharp = scaleX === 1 && scaleY === 1 && !angle && !shear;
    still.x = isSharp ? round((x + still.left) * density + 1e-6) / density - still.left : x;
    still.y = isSharp ? round((y + still.top) * density + 1e-6) / density - still.top : y;
    return still;
  };
}

/**
 * A nine-slice, whose corners are each a third of the untrimmed picture.
 * @type {(context: Context, picture: Picture, w: number, h: number, border: number) => void}
 */
function slice(context, picture, w, h, border) {
  /** @type {(source: number, target: number, start: number, length: number) => number[][]} */
  const spans = (source, target, start, length) => {
    const [third, corner] = [floor(source / 3), min(round(border), target >> 1)];
    const cuts = [0, third, source - third, source];
    const places = [0, corner, target - corner, target];
    return [0, 1, 2].flatMap((at) => {
      const [from, to] = [max(cuts[at], start), min(cuts[at + 1], start + length)];
      const scale = (places[at + 1] - places[at]) / (cuts[at + 1] - cuts[at]);
      return to > from ? [[from - start, to - from, places[at] + (from - cuts[at]) * scale, (to - from) * scale]] : [];
    });
  };
  for (const [fromX, fromW, toX, toW] of spans(picture.width, w, picture.left, picture.w)) {
    for (const [fromY, fromH, toY, toH] of spans(picture.height, h, picture.top, picture.h)) {
      context.drawImage(picture.page, picture.x + fromX, picture.y + fromY, fromW, fromH, toX, toY, toW, toH);
    }
  }
}

/**
 * A motion blur: averages what is painted into a few rows by halving it, and stretches those again.
 * @type {(context: Context, w: number, h: number, few: number) => void}
 */
function smear(context, w, h, few) {
  context.globalCompositeOperation = 'copy';
  context.imageSmoothingQuality = 'low';
  for (let rows = h, halvings = max(floor(Math.log2(h / few)), 0); halvings >= -1; halvings--) {
    context.drawImage(context.canvas, 1, 1, w, rows, 0, 0, w, (rows = halvings < 0 ? h : few << halvings));
  }
}
