// One node in Pixi: its content, placed, blended and seen through its stencils.
import { Container, DEG_TO_RAD, Graphics, ImageSource, MaskFilter, Rectangle, Sprite, Texture } from 'pixi.js';
import { Still } from './still.js';

/** @typedef {import('./pixi.js').PixiHost} PixiHost */
/** @typedef {import('./types.js').Node} Node */
/** @typedef {Node['stencils'][number]} Stencil */
/** @typedef {import('pixi.js').BLEND_MODES} Blend */
/**
 * @typedef {object} Body What a node shows.
 * @property {Container} object
 * @property {(content: any, node: Node) => string | void} show Returns its own blend mode, if it has one.
 * @property {() => void} destroy
 */

/**
 * Scales, shears, turns and moves it, in that order.
 * @param {Container} object
 * @param {import('./still.js').Placed} placed
 * @param {number} across More scale.
 * @param {number} down
 */
export function place(object, { x, y, scaleX, scaleY, angle, shear }, across, down) {
  object.position.set(x, y);
  object.rotation = angle * DEG_TO_RAD;
  // Pixi's skew turns the y axis, where a shear also lengthens it.
  object.skew.x = Math.atan(shear);
  object.scale.set(scaleX * across, scaleY * down * Math.sqrt(1 + shear * shear));
}

/** @type {(one: number, other: number) => number} */
function multiplied(one, other) {
  let product = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    product |= Math.round((((one >> shift) & 255) * ((other >> shift) & 255)) / 255) << shift;
  }
  return product;
}

/** Art, a label or a fill. */
export class StillView {
  object = new Sprite();
  #still = new Still();
  /** @type {Texture | undefined} Of the still's canvas. */
  #painted;
  #host;
  #isMask;

  /** @param {PixiHost} host */
  constructor(host, isMask = false) {
    this.#host = host;
    this.#isMask = isMask;
  }

  /**
   * @param {import('./still.js').Content} content
   * @param {import('./still.js').Placed & {alpha?: number, tint?: number}} placed
   */
  show(content, placed) {
    const { object } = this;
    const { media, textures, density } = this.#host;
    const still = this.#still;
    if (still.show(media, content, placed, density, this.#isMask)) {
      object.texture = still.picture ? textures.of(still.picture) : still.width ? this.#upload() : Texture.EMPTY;
    }
    const { width, height } = object.texture;
    const across = still.width / width;
    const down = still.height / height;
    place(object, placed, across, down);
    object.position.set(still.x, still.y);
    object.pivot.set(-still.left / across || 0, -still.top / down || 0);
    if (!still.width) object.pivot.set(0, 0);
    object.alpha = Math.min(placed.alpha ?? 1, 1);
    object.tint = multiplied('color' in content ? content.color : 0xffffff, placed.tint ?? 0xffffff);
  }

  #upload() {
    const { columns, rows } = this.#still;
    const resource = /** @type {HTMLCanvasElement} */ (this.#still.canvas);
    const context = resource.getContext('2d');
    if (this.#isMask && context) {
      // Pixi masks by red times alpha, so the shape becomes white on black.
      context.globalCompositeOperation = 'source-in';
      context.fillRect(-1, -1, columns, rows);
      context.globalCompositeOperation = 'destination-over';
      context.fillStyle = '#000';
      context.fillRect(-1, -1, columns, rows);
    }
    const texture = (this.#painted ??= new Texture({
      source: new ImageSource({ resource }),
      frame: new Rectangle(),
      dynamic: true,
    }));
    texture.frame.width = columns;
    texture.frame.height = rows;
    texture.source.update();
    texture.update();
    return texture;
  }

  destroy() {
    if (!this.object.destroyed) this.object.destroy();
    this.#painted?.destroy(true);
  }
}

/** Rectangles are cut with the stencil buffer, which is far cheaper than the filter that other shapes need. */
const isRectangle = (/** @type {Stencil} */ { shape }) => shape.kind === 'fill' && !shape.radius;

export class View {
  outer = new Container({ eventMode: 'none' });
  /** The last frame that showed it. */
  frame = 0;
  /** @type {Graphics[]} */
  #rectangles = [];
  /** @type {StillView[]} */
  #shapes = [];
  /** @type {MaskFilter[]} */
  #filters = [];
  #host;

  /**
   * @param {PixiHost} host
   * @param {Body} body
   */
  constructor(host, body) {
    this.#host = host;
    this.body = body;
    this.outer.addChild(body.object);
  }

  /** @param {Node} node */
  show(node) {
    const { stencils } = node;
    let rectangles = 0;
    for (const stencil of stencils) if (isRectangle(stencil)) rectangles++;
    let shapes = stencils.length - rectangles;
    if (rectangles !== this.#rectangles.length || shapes !== this.#shapes.length) this.#nest(rectangles, shapes);
    for (const stencil of stencils) {
      const { shape, zoom } = stencil;
      if (isRectangle(stencil)) place(this.#rectangles[--rectangles], stencil, shape.width * zoom, shape.height * zoom);
      else this.#shapes[--shapes].show(shape, stencil);
    }
    const own = this.body.show(node.content, node);
    const blend = /** @type {Blend} */ (node.blend || own || 'normal');
    const last = this.#filters.at(-1);
    if (last) last.blendMode = blend;
    // A filter starts from a clear picture, where there is nothing to darken or erase.
    this.body.object.blendMode = last && (blend === 'multiply' || blend === 'erase') ? 'normal' : blend;
  }

  /** @type {(rectangles: number, shapes: number) => void} */
  #nest(rectangles, shapes) {
    const { object } = this.body;
    this.#unnest();
    let inner = this.outer;
    this.#rectangles = Array.from({ length: rectangles }, () => {
      const mask = inner.addChild(new Graphics().rect(-0.5, -0.5, 1, 1).fill());
      inner = inner.addChild(new Container({ mask }));
      return mask;
    });
    this.#shapes = Array.from({ length: shapes }, () => new StillView(this.#host, true));
    this.#filters = this.#shapes.map(({ object: sprite }) => {
      inner.addChild(sprite).renderable = false;
      const filter = new MaskFilter({ sprite, resolution: 'inherit', antialias: 'inherit' });
      return Object.assign(filter, { clipToViewport: true });
    });
    if (shapes) inner = inner.addChild(new Container({ filters: this.#filters }));
    inner.addChild(object);
  }

  #unnest() {
    this.body.object.removeFromParent();
    for (const filter of this.#filters) filter.destroy();
    for (const shape of this.#shapes) shape.destroy();
    for (const child of this.outer.removeChildren()) child.destroy({ children: true, context: true });
  }

  destroy() {
    this.#unnest();
    this.body.destroy();
    this.outer.destroy();
  }
}
