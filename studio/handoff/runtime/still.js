// Art, a label or a fill as one rectangle of pixels, which is all that a host has to draw.
import { setLine } from './lettering.js';
import { max, min, round } from './numbers.js';

/** @typedef {import('./media.js').Media} Media */
/** @typedef {import('./media.js').Picture} Picture */
/** @typedef {import('./types.js').Node} Node */
/** @typedef {Exclude<Node['content'], {kind: 'particles'}>} Content */
/** @typedef {Pick<Node, 'x' | 'y' | 'zoom' | 'scaleX' | 'scaleY' | 'angle' | 'shear'>} Placed */

const MAX_SIDE = 4096;
const MOST_DETAIL = 8;
/** Art that is shrunk to less than this would shimmer if the graphics card did it. */
const LEAST_SCALE = 0.7;
/** The canvas grows in steps, so a count-up seldom resizes it. */
const STEP = 64;

/** @param {number} length */
const whole = (length) => max(round(length), 1);

/** How many times finer content is painted, to stay sharp. A pop passes through only a few of these. */
const detailOf = (/** @type {Placed} */ { scaleX, scaleY }) =>
  min(2 ** Math.floor(Math.log2(max(Math.abs(scaleX), Math.abs(scaleY), 1) / 0.75)), MOST_DETAIL);

export class Still {
  /** @type {Picture | undefined} A frame to draw as it is. Without one, draw `columns` by `rows` of `canvas`. */
  picture;
  /** @type {HTMLCanvasElement | undefined} */
  canvas;
  columns = 0;
  rows = 0;
  /** The rectangle from the node's place, with its zoom and before its scale. Empty if there is nothing to draw. */
  left = 0;
  top = 0;
  width = 0;
  height = 0;
  /** Where to put the node's place: on whole pixels when that keeps it sharp. */
  x = 0;
  y = 0;
  /** @type {Record<string, unknown>} */
  #shown = {};

  /**
   * Returns whether the picture or the canvas has changed. Colour is left to the host: tint by `content.color`.
   * @param {Media} media
   * @param {Content} content
   * @param {Placed} placed
   * @param {number} density Screen pixels to one of the stage's.
   * @param {boolean} [painted] Use the canvas even for a plain frame.
   */
  show(media, content, placed, density, painted) {
    const shown = this.#shown;
    const { zoom, x, y } = placed;
    const fine = density * detailOf(placed);
    let changed = shown.zoom !== zoom || shown.fine !== fine || shown.assets !== media.assets;
    for (const key in content) changed ||= key !== 'color' && shown[key] !== Reflect.get(content, key);
    if (changed) {
      Object.assign(shown, content);
      shown.zoom = zoom;
      shown.fine = fine;
      shown.assets = media.assets;
      this.picture = undefined;
      this.width = this.height = 0;
      if (zoom > 0) this.#make(media, content, zoom, fine, painted);
    }
    const sharp = placed.scaleX === 1 && placed.scaleY === 1 && !placed.angle && !placed.shear;
    this.x = sharp ? round((x + this.left) * density + 1e-6) / density - this.left : x;
    this.y = sharp ? round((y + this.top) * density + 1e-6) / density - this.top : y;
    return changed;
  }

  /** @type {(media: Media, content: Content, zoom: number, fine: number, painted?: boolean) => void} */
  #make(media, content, zoom, fine, painted) {
    if (content.kind === 'label') {
      const line = setLine(media, content, this.#context());
      const fullSize = content.size * zoom;
      const stageSize = fullSize * min((content.maxWidth * zoom * fine) / whole(line.width * fullSize * fine) || 1, 1);
      fine = min(fine, MAX_SIDE / stageSize / (max(line.width, line.height) + 1));
      const size = stageSize * fine;
      const [w, h] = [whole(line.width * size), whole(line.height * size)];
      if (size > 0) this.#paint(-w / 2, -h / 2, w, h, fine, Math.ceil(size / 2)) && line.draw(size);
      return;
    }
    const { width, height } = content;
    if (!(width > 0 && height > 0)) return;
    if (content.kind === 'fill' && !content.radius && !painted) {
      this.#paint(0, 0, 4, 4, 1, 0).fillRect(0, 0, STEP, STEP);
      return this.#box(-width / 2, -height / 2, width, height, 1 / zoom);
    }
    const most = min(fine, (MAX_SIDE - STEP) / zoom / max(width, height));
    const scale = zoom * most;
    const w = whole(width * scale);
    const h = whole(height * scale);
    if (content.kind === 'fill') {
      const context = this.#paint(-w / 2, -h / 2, w, h, most);
      context.beginPath();
      context.roundRect(0, 0, w, h, content.radius * scale);
      return context.fill();
    }
    const picture = media.picture(content.key, content.frame);
    if (!picture) return;
    if (content.border) {
      const [left, top] = [(0.5 - picture.pivotX) * width * scale, (0.5 - picture.pivotY) * height * scale];
      return slice(this.#paint(left - w / 2, top - h / 2, w, h, most), picture, w, h, content.border * scale);
    }
    let across = width / picture.width;
    let down = height / picture.height;
    if (content.fit !== 'stretch') across = down = (content.fit === 'cover' ? max : min)(across, down);
    const direct = !painted && !content.blur && min(across, down) * zoom * fine >= LEAST_SCALE;
    if (!direct) fine = min(fine, MAX_SIDE / 2 / zoom / max(picture.w * across, picture.h * down));
    across *= zoom * fine;
    down *= zoom * fine;
    const left = (picture.left - picture.width * picture.pivotX) * across;
    const top = (picture.top - picture.height * picture.pivotY) * down;
    const columns = whole(picture.w * across);
    const rows = whole(picture.h * down);
    if (direct) {
      this.picture = picture;
      return this.#box(left, top, columns, rows, fine);
    }
    const reach = round(content.blur * height * zoom * fine);
    const tall = rows + 2 * reach;
    const context = this.#paint(left, top - reach, columns, tall, fine);
    context.drawImage(picture.page, picture.x, picture.y, picture.w, picture.h, 0, reach, columns, rows);
    if (content.blur) smear(context, columns, tall, max(Math.floor((2 * tall) / max(reach, 2)), 2));
  }

  /** @type {(left: number, top: number, w: number, h: number, fine: number) => void} */
  #box(left, top, w, h, fine) {
    this.left = left / fine;
    this.top = top / fine;
    this.width = w / fine;
    this.height = h / fine;
  }

  #context() {
    return /** @type {CanvasRenderingContext2D} */ ((this.canvas ??= document.createElement('canvas')).getContext('2d'));
  }

  /**
   * A clear canvas for `w` by `h` pixels, with a margin for smooth edges and for letters that overhang.
   * @param {number} left @param {number} top @param {number} w @param {number} h @param {number} fine
   */
  #paint(left, top, w, h, fine, margin = 1) {
    const context = this.#context();
    const { canvas } = context;
    const columns = (this.columns = w + 2 * margin);
    const rows = (this.rows = h + 2 * margin);
    const [wide, high] = [columns, rows].map((length) => Math.ceil(length / STEP) * STEP);
    if (wide > canvas.width || high > canvas.height || 4 * wide * high < canvas.width * canvas.height) {
      Object.assign(canvas, { width: wide, height: high });
    }
    context.resetTransform();
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.translate(margin, margin);
    context.fillStyle = context.strokeStyle = '#fff';
    context.globalCompositeOperation = 'source-over';
    context.imageSmoothingQuality = 'high';
    this.#box(left - margin, top - margin, columns, rows, fine);
    return context;
  }
}

/**
 * A nine-slice, whose corners are each a third of the untrimmed picture.
 * @type {(context: CanvasRenderingContext2D, picture: Picture, w: number, h: number, border: number) => void}
 */
function slice(context, picture, w, h, border) {
  /** @type {(source: number, target: number, start: number, length: number) => number[][]} */
  const spans = (source, target, start, length) => {
    const [third, corner] = [Math.floor(source / 3), min(round(border), target >> 1)];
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
 * A motion blur: averages what is painted into a few rows, and stretches those again.
 * @type {(context: CanvasRenderingContext2D, w: number, h: number, few: number) => void}
 */
function smear(context, w, h, few) {
  const share = h / few;
  const sums = new Float32Array(4 * w * few);
  const { data } = context.getImageData(1, 1, w, h);
  for (let y = 0; y < h; y++) {
    for (let row = Math.floor(y / share); row < few && row * share < y + 1; row++) {
      const weight = (min(y + 1, (row + 1) * share) - max(y, row * share)) / share;
      for (let at = 0; at < 4 * w; at++) {
        const alpha = at % 4 === 3 ? 1 : data[4 * w * y + (at | 3)];
        sums[4 * w * row + at] += data[4 * w * y + at] * alpha * weight;
      }
    }
  }
  const averaged = Uint8ClampedArray.from(sums, (sum, at) => (at % 4 === 3 ? sum : sum / sums[at | 3]));
  context.putImageData(new ImageData(averaged, w), 1, 1);
  context.globalCompositeOperation = 'copy';
  context.imageSmoothingQuality = 'low';
  context.drawImage(context.canvas, 1, 1, w, few, 0, 0, w, h);
}
