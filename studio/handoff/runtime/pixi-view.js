// One node in Pixi: its body, blended and seen through its stencils.
import { Container, Graphics, MaskFilter } from 'pixi.js';
import { particlesBody, place, stillBody } from './pixi-bodies.js';

/** @import { Maker, Media, View } from './inner.js' */
/** @import { Node, Stencil } from './types.js' */

/** Rectangles are cut with the stencil buffer, which is far cheaper than the filter that other shapes need. */
const isRectangle = (/** @type {Stencil} */ { shape }) => shape.kind === 'fill' && !shape.radius;
/** What a view is built for. */
const buildOf = (/** @type {Node} */ { content, stencils }) => content.kind + stencils.map(isRectangle);

/** @type {(outer: Container, maker: Maker, media: Media, node: Node) => View} */
export function viewOf(outer, maker, media, node) {
  const build = buildOf(node);
  const body = node.content.kind === 'particles' ? particlesBody(media, maker) : stillBody(media);
  /** @type {{destroy(): void}[]} */
  const parts = [body];
  /** @type {MaskFilter[]} */
  const filters = [];
  let inner = outer;
  /** @type {((stencil: Stencil) => unknown)[]} */
  const placers = node.stencils.map((stencil) => {
    if (isRectangle(stencil)) {
      const mask = inner.addChild(new Graphics().rect(-0.5, -0.5, 1, 1).fill());
      inner = inner.addChild(new Container({ mask }));
      return (now) => place(mask, now, now, now.shape.width * now.zoom, now.shape.height * now.zoom);
    }
    const shape = stillBody(media, true);
    const sprite = inner.addChild(shape.object);
    const filter = new MaskFilter({ sprite, resolution: 'inherit', antialias: 'inherit' });
    sprite.renderable = false;
    filter.clipToViewport = true;
    filters.push(filter);
    parts.push(filter, shape);
    return (now) => shape.show(now.shape, now);
  });
  const last = filters.at(-1);
  (last ? inner.addChild(new Container({ filters })) : inner).addChild(body.object);

  return {
    // A game may have cleared its container.
    suits: (node) => outer.parent && buildOf(node) === build,
    show(node, depth) {
      node.stencils.forEach((stencil, at) => placers[at](stencil));
      const own = body.show(node.content, node);
      const blend = /** @type {import('pixi.js').BLEND_MODES} */ (node.blend || own || 'normal');
      if (last) last.blendMode = blend;
      // A filter starts from a clear picture, where there is nothing to darken or erase.
      body.object.blendMode = last && (blend === 'multiply' || blend === 'erase') ? 'normal' : blend;
      outer.zIndex = depth;
    },
    destroy() {
      for (const part of parts) part.destroy();
      outer.destroy({ children: true, context: true });
    },
  };
}
