// A node painted on a canvas, tinted and seen through its stencils, for a host to draw as one upright picture.
import { WHITE, ceil, floor, max, min, multiplied, round } from './numbers.js';
import { Still } from './still.js';

/** @typedef {import('./types.js').Node} Node */
/** @typedef {import('./still.js').Placed} Placed */
/** @typedef {Pick<import('./phaser.js').PhaserHost, 'media' | 'density'>} Host */
/** @typedef {CanvasRenderingContext2D} Context */

const MAX_SIDE = 4096;
/** A canvas grows in steps, so a moving node seldom resizes it. */
const STEP = 64;
const OPERATIONS = /** @type {Record<string, GlobalCompositeOperation>} */ ({
  add: 'lighter',
  multiply: 'multiply',
  screen: 'screen',
});

const css = (/** @type {number} */ colour) => `#${colour.toString(16).padStart(6, '0')}`;
const isRectangle = (/** @type {Node['content']} */ content) => content.kind === 'fill' && !content.radius;
const newContext = () => /** @type {Context} */ (document.createElement('canvas').getContext('2d'));

/** @type {(context: Context, columns: number, rows: number) => void} */
function clear(context, columns, rows) {
  const { canvas } = context;
  if (columns >= canvas.width) canvas.width = ceil((columns + 1) / STEP) * STEP;
  if (rows >= canvas.height) canvas.height = ceil((rows + 1) / STEP) * STEP;
  context.resetTransform();
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.globalCompositeOperation = 'source-over';
  context.globalAlpha = 1;
}

export class Composite {
  #context = newContext();
  canvas = this.#context.canvas;
  columns = 0;
  rows = 0;
  /** Its rectangle on the stage. Empty if nothing is seen. */
  left = 0;
  top = 0;
  width = 0;
  height = 0;
  /** @type {Context | undefined} */
  #tinting;
  /** @type {Still[]} */
  #stencils = [];
  /** @type {number[]} For the node and then each stencil: its matrix, and the rectangle that it fills. */
  #numbers = [];
  #count = 0;
  #changed = false;
  #density = 1;
  /** The left, top, right and bottom of what can be seen. */
  #seen = [0, 0, 0, 0];

  /**
   * Returns whether the canvas has changed. The node's alpha is left to the host.
   * @type {(host: Host, node: Node, still: Still, tint: number, changed: boolean) => boolean}
   */
  ofStill(host, node, still, tint, changed) {
    this.#begin(changed);
    this.#lay(node, still.x, still.y, still.left, still.top, still.width, still.height);
    this.#narrow(0);
    this.#layStencils(host, node);
    this.#note(tint);
    if (!this.#open(host)) return false;
    this.#drawStill(0, still, node.content, tint);
    return this.#cut(node);
  }

  /** @type {(host: Host, node: Node, emitter: import('./emitter.js').Emitter) => boolean} */
  ofParticles(host, node, { phaser, blend }) {
    const context = this.#context;
    const { zoom } = node;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const { x, y, scaleX, scaleY, frame } of phaser.alive) {
      const reach = Math.hypot(frame.width * scaleX, frame.height * scaleY) / 2 + 1;
      // A curve gives no number until the particle's first update.
      if (!isFinite(x + y + reach)) continue;
      left = min(left, x - reach);
      top = min(top, y - reach);
      right = max(right, x + reach);
      bottom = max(bottom, y + reach);
    }
    this.#begin(true);
    this.#lay(node, node.x, node.y, left * zoom, top * zoom, (right - left) * zoom, (bottom - top) * zoom);
    this.#narrow(0);
    this.#layStencils(host, node);
    if (!this.#open(host)) return false;
    context.globalCompositeOperation = OPERATIONS[node.blend || blend] ?? 'source-over';
    for (const { x, y, scaleX, scaleY, rotation, alpha, tint, frame } of phaser.alive) {
      if (!(alpha > 0 && isFinite(x + y + scaleX + scaleY + rotation))) continue;
      const { cutX, cutY, width, height } = frame;
      this.#enter(0);
      context.translate(x * zoom, y * zoom);
      context.rotate(rotation);
      context.scale(scaleX * zoom, scaleY * zoom);
      context.translate(-frame.halfWidth, -frame.halfHeight);
      context.globalAlpha = min(alpha * node.alpha, 1);
      const isFilled = phaser.tintFill || phaser.tintMode === 1;
      this.#draw(frame.source.image, cutX, cutY, width, height, multiplied(tint, node.tint), isFilled);
    }
    return this.#cut(node);
  }

  /** @param {boolean} changed */
  #begin(changed) {
    this.#changed = changed;
    this.#count = 0;
    this.#seen.fill(-MAX_SIDE, 0, 2).fill(2 * MAX_SIDE, 2);
  }

  /** @param {number} number */
  #note(number) {
    this.#changed ||= this.#numbers[this.#count] !== number;
    this.#numbers[this.#count++] = number;
  }

  /** @type {(placed: Placed, x: number, y: number, left: number, top: number, width: number, height: number) => void} */
  #lay({ scaleX, scaleY, angle, shear }, x, y, left, top, width, height) {
    const cos = Math.cos((angle * Math.PI) / 180);
    const sin = Math.sin((angle * Math.PI) / 180);
    this.#note(cos * scaleX);
    this.#note(sin * scaleX);
    this.#note((cos * shear - sin) * scaleY);
    this.#note((sin * shear + cos) * scaleY);
    this.#note(x);
    this.#note(y);
    this.#note(left);
    this.#note(top);
    this.#note(width);
    this.#note(height);
  }

  /** Nothing is seen outside a layer's bounds. @param {number} layer */
  #narrow(layer) {
    const seen = this.#seen;
    const own = this.#numbers;
    const at = 10 * layer;
    const across = own[at + 8] / 2;
    const down = own[at + 9] / 2;
    for (let axis = 0; axis < 2; axis++) {
      const byX = own[at + axis];
      const byY = own[at + 2 + axis];
      const middle = own[at + 4 + axis] + byX * (own[at + 6] + across) + byY * (own[at + 7] + down);
      const reach = Math.abs(byX) * across + Math.abs(byY) * down;
      seen[axis] = max(seen[axis], middle - reach);
      seen[axis + 2] = min(seen[axis + 2], across > 0 ? middle + reach : -Infinity);
    }
  }

  /** @type {(host: Host, node: Node) => void} */
  #layStencils({ media, density }, { stencils }) {
    for (let index = 0; index < stencils.length; index++) {
      const stencil = stencils[index];
      const still = (this.#stencils[index] ??= new Still());
      if (still.show(media, stencil.shape, stencil, density)) this.#changed = true;
      this.#lay(stencil, still.x, still.y, still.left, still.top, still.width, still.height);
      this.#narrow(index + 1);
    }
    this.#changed ||= this.#stencils.length > stencils.length;
    this.#stencils.length = stencils.length;
  }

  /** Clears the canvas for what can be seen, if there is anything new to paint. @param {Host} host */
  #open({ density }) {
    const seen = this.#seen;
    const [wide, high] = [seen[2] - seen[0], seen[3] - seen[1]];
    if (!this.#changed) return false;
    this.width = 0;
    if (!(wide > 0 && high > 0)) return false;
    this.#density = density = min(density, (MAX_SIDE - STEP) / max(wide, high));
    // A clear pixel all round keeps the edges smooth.
    const [left, top] = [floor(seen[0] * density) - 1, floor(seen[1] * density) - 1];
    this.columns = ceil(seen[2] * density) + 1 - left;
    this.rows = ceil(seen[3] * density) + 1 - top;
    this.left = left / density;
    this.top = top / density;
    this.width = this.columns / density;
    this.height = this.rows / density;
    clear(this.#context, this.columns, this.rows);
    return true;
  }

  /** @param {number} layer */
  #enter(layer) {
    const own = this.#numbers;
    const at = 10 * layer;
    const density = this.#density;
    this.#context.setTransform(density, 0, 0, density, -this.left * density, -this.top * density);
    this.#context.transform(own[at], own[at + 1], own[at + 2], own[at + 3], own[at + 4], own[at + 5]);
  }

  /** @param {Node} node */
  #cut({ stencils }) {
    const context = this.#context;
    context.globalAlpha = 1;
    context.globalCompositeOperation = 'destination-in';
    for (let index = 0; index < stencils.length; index++) {
      const { shape, angle, shear } = stencils[index];
      if (isRectangle(shape) && !angle && !shear) this.#cutUpright(stencils[index]);
      else this.#drawStill(index + 1, this.#stencils[index], shape, WHITE);
    }
    return true;
  }

  /** On whole pixels, so that two which touch leave no seam. @param {Node['stencils'][number]} stencil */
  #cutUpright({ shape, x, y, zoom, scaleX, scaleY }) {
    const context = this.#context;
    const density = this.#density;
    const across = (shape.width * zoom * scaleX) / 2;
    const down = (shape.height * zoom * scaleY) / 2;
    const left = round((x - across) * density);
    const top = round((y - down) * density);
    const width = round((x + across) * density) - left;
    const height = round((y + down) * density) - top;
    context.resetTransform();
    context.fillStyle = css(WHITE);
    // A canvas would ignore an empty rectangle.
    if (width && height) context.fillRect(left - this.left * density, top - this.top * density, width, height);
    else context.clearRect(0, 0, this.columns, this.rows);
  }

  /** @type {(layer: number, still: Still, content: Node['content'], tint: number) => void} */
  #drawStill(layer, { picture, canvas, columns, rows, left, top, width, height }, content, tint) {
    const context = this.#context;
    const w = picture?.w ?? columns;
    const h = picture?.h ?? rows;
    this.#enter(layer);
    if (isRectangle(content)) {
      context.fillStyle = css(tint);
      return context.fillRect(left, top, width, height);
    }
    context.transform(width / w, 0, 0, height / h, left, top);
    this.#draw(picture?.page ?? /** @type {HTMLCanvasElement} */ (canvas), picture?.x ?? 0, picture?.y ?? 0, w, h, tint);
  }

  /** @type {(source: CanvasImageSource, x: number, y: number, w: number, h: number, tint: number, isFilled?: boolean) => void} */
  #draw(source, x, y, w, h, tint, isFilled) {
    if (tint === WHITE && !isFilled) return this.#context.drawImage(source, x, y, w, h, 0, 0, w, h);
    const tinting = (this.#tinting ??= newContext());
    clear(tinting, w, h);
    // A canvas multiplies truly only what is opaque, which faint pixels near when laid on themselves.
    for (let coat = 0; coat < 8 && !isFilled; coat++) tinting.drawImage(source, x, y, w, h, 0, 0, w, h);
    tinting.globalCompositeOperation = 'multiply';
    tinting.fillStyle = css(tint);
    tinting.fillRect(0, 0, w, h);
    tinting.globalCompositeOperation = 'destination-in';
    tinting.drawImage(source, x, y, w, h, 0, 0, w, h);
    this.#context.drawImage(tinting.canvas, 0, 0, w, h, 0, 0, w, h);
  }
}
