// A node painted on a canvas, tinted and seen through its stencils, for a host to draw as one upright picture.
import { MAX_SIDE, cleared, newContext } from './canvas.js';
import { RADIANS, WHITE, ceil, floor, lazy, max, min, multiplied, round } from './numbers.js';
import { painterOf } from './still.js';

/** @import { Media, Painter, Pixels, Still } from './inner.js' */
/** @import { Node, Placed, Stencil } from './types.js' */

/**
 * Its matrix takes a unit square to the stage.
 * @typedef {{matrix: DOMMatrix, pixels: Pixels, tint: number, alpha: number}} Sprite
 */

/** @type {(placed: Placed, at: {x: number, y: number}) => DOMMatrix} */
const matrixOf = ({ scaleX, scaleY, angle, shear }, { x, y }) =>
  new DOMMatrix()
    .translate(x, y)
    .rotate(angle)
    .multiply({ a: scaleX, c: shear * scaleY, d: scaleY });

/** @type {(still: Still, placed: Placed, tint: number, at?: {x: number, y: number}) => Sprite[]} */
export const stillSprites = (still, placed, tint, at = still) => {
  const { pixels, left, top, width, height } = still;
  return pixels
    ? [{ matrix: matrixOf(placed, at).translate(left, top).scale(width, height), pixels, tint, alpha: 1 }]
    : [];
};

/** @type {(particles: any[], node: Node) => Sprite[]} */
export function particleSprites(particles, node) {
  const home = matrixOf(node, node).scale(node.zoom);
  // A curve gives no number until the particle's first update.
  return particles
    .filter(({ x, y, scaleX, scaleY, rotation, alpha }) => alpha > 0 && isFinite(x + y + scaleX + scaleY + rotation))
    .map(({ x, y, scaleX, scaleY, rotation, alpha, tint, frame }) => ({
      matrix: home
        .translate(x, y)
        .rotate(rotation / RADIANS)
        .scale(scaleX, scaleY)
        .translate(-frame.halfWidth, -frame.halfHeight)
        .scale(frame.width, frame.height),
      pixels: frame.picture,
      tint: multiplied(tint, node.tint),
      alpha: alpha * node.alpha,
    }));
}

/**
 * `isFilled` is Phaser's `tintFill`.
 * @type {(media: Media) => (sprites: Sprite[], node: Node, blend: string, isFilled?: boolean) => Still | undefined}
 */
export function compositorOf(media) {
  const context = newContext();
  const tinting = lazy(newContext);
  /** @type {Painter[]} */
  const painters = [];

  /** @type {(stencil: Stencil, index: number) => Sprite[]} */
  function stencilSprites(stencil, index) {
    const { shape, angle, shear } = stencil;
    const still = (painters[index] ??= painterOf(media))(shape, stencil);
    if (shape.kind !== 'fill' || shape.radius || angle || shear) return stillSprites(still, stencil, WHITE);
    // An upright rectangle lies on whole pixels, so that two which touch leave no seam.
    const snapped = (/** @type {number} */ length) => round(length * media.density) / media.density;
    const sprites = stillSprites(still, stencil, WHITE, stencil);
    for (const { matrix } of sprites) {
      matrix.a = snapped(matrix.a + matrix.e) - (matrix.e = snapped(matrix.e));
      matrix.d = snapped(matrix.d + matrix.f) - (matrix.f = snapped(matrix.f));
    }
    return sprites;
  }

  /** @type {(sprite: Sprite, isFilled?: boolean) => Pixels} */
  function tinted({ pixels, tint }, isFilled) {
    if (tint === WHITE && !isFilled) return pixels;
    const { page, x, y, w, h } = pixels;
    const own = tinting();
    const copy = cleared(own, w, h);
    // A canvas multiplies truly only what is opaque, which faint pixels near when laid on themselves.
    for (let coat = 0; coat < 8 && !isFilled; coat++) own.drawImage(page, -x, -y);
    own.globalCompositeOperation = 'multiply';
    own.fillStyle = `#${tint.toString(16).padStart(6, '0')}`;
    own.fillRect(0, 0, w, h);
    own.globalCompositeOperation = 'destination-in';
    own.drawImage(page, -x, -y);
    return copy;
  }

  return (sprites, { stencils }, blend, isFilled) => {
    const layers = [sprites, ...stencils.map(stencilSprites)];
    /** @type {(edge: (matrix: DOMMatrix, extreme: typeof min) => number) => number[]} Nothing is seen outside any layer. */
    const span = (edge) =>
      [
        [max, min],
        [min, max],
      ].map(([inner, outer]) =>
        inner(
          outer(-MAX_SIDE, 2 * MAX_SIDE),
          ...layers.map((layer) => outer(...layer.map(({ matrix }) => edge(matrix, outer)))),
        ),
      );
    let [left, right] = span(({ a, c, e }, extreme) => e + extreme(a, 0) + extreme(c, 0));
    let [top, bottom] = span(({ b, d, f }, extreme) => f + extreme(b, 0) + extreme(d, 0));
    if (!(right > left && bottom > top)) return;
    const density = min(media.density, (MAX_SIDE - 4) / max(right - left, bottom - top));
    // A clear pixel all round keeps the edges smooth.
    left = floor(left * density) - 1;
    top = floor(top * density) - 1;
    const pixels = cleared(context, ceil(right * density) + 1 - left, ceil(bottom * density) + 1 - top);
    layers.forEach((layer, isStencil) => {
      const operation = isStencil ? 'destination-in' : blend === 'add' ? 'lighter' : blend;
      // A canvas ignores a name that it does not know, and draws as usual.
      context.globalCompositeOperation = /** @type {GlobalCompositeOperation} */ (operation);
      for (const sprite of layer) {
        const { page, x, y, w, h } = tinted(sprite, isFilled && !isStencil);
        context.setTransform(new DOMMatrix().translate(-left, -top).scale(density).multiply(sprite.matrix));
        context.globalAlpha = min(sprite.alpha, 1);
        context.drawImage(page, x, y, w, h, 0, 0, 1, 1);
      }
    });
    return {
      pixels,
      x: left / density,
      y: top / density,
      left: 0,
      top: 0,
      width: pixels.w / density,
      height: pixels.h / density,
    };
  };
}
