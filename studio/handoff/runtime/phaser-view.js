// One node in Phaser: a container on the scene's display list, which holds an image or an emitter.
import { compositorOf, particleSprites, stillSprites } from './composite.js';
import { emitterOf } from './emitter.js';
import { PI, RADIANS, WHITE, multiplied } from './numbers.js';
import { posedOf } from './posed.js';
import { painterOf } from './still.js';

/** @import { Maker, Media, Pixels, Still, StillContent, View } from './inner.js' */
/** @import { Node, Particles, Placed } from './types.js' */

/** @typedef {import('phaser').Scene['sys']} Systems */

/** The numbers of `Phaser.BlendModes`. */
const BLENDS = /** @type {Record<string, number>} */ ({ normal: 0, add: 1, multiply: 2, screen: 3, erase: 17 });
const UPRIGHT = posedOf();

/** @type {(sys: Systems, pages: (ImageBitmap | HTMLCanvasElement)[]) => any} Its key is no game's. */
export function textureOf({ textures }, pages) {
  const texture = textures.create(`winstage${Math.random()}`, /** @type {any} */ (pages));
  texture?.add('__BASE', 0, 0, 0, pages[0].width, pages[0].height);
  return texture;
}

/**
 * Phaser has no shear, but a shear is a turn, then a stretch, and then another turn.
 * @type {(outer: any, inner: any, at: {x: number, y: number}, pose: Placed, across: number, down: number) => void}
 */
export function place(outer, inner, { x, y }, { scaleX, scaleY, angle, shear }, across, down) {
  const stretch = Math.hypot(1, shear / 2) + shear / 2;
  const lean = -Math.atan(shear / 2) / 2;
  const diagonal = shear ? PI / 4 : 0;
  outer.setPosition(x, y).setScale(stretch, 1 / stretch).rotation = angle * RADIANS + lean + diagonal;
  inner.setPosition(0, 0).setScale(scaleX * across, scaleY * down).rotation = lean - diagonal;
}

/** @type {(sys: Systems, maker: Maker, media: Media, node: Node) => View} */
export function viewOf(sys, maker, media, node) {
  /** @type {(node: Node) => boolean} Phaser 3 and 4 have no mask in common, and neither can tint without WebGL. */
  const needsComposite = ({ stencils, tint, content }) =>
    stencils.length > 0 || ((tint !== WHITE || content.kind !== 'art') && !('gl' in sys.renderer));
  const image = sys.add.image(0, 0, '__DEFAULT');
  const outer = sys.add.container(0, 0, image).setName(node.id);
  const { kind } = node.content;
  const [paint, emitter] = [painterOf(media), emitterOf(maker, media)];
  const compose = needsComposite(node) && compositorOf(media);
  /** @type {any} Of the still's canvas, or the composite's. */
  let painted;
  /** @type {Pixels | undefined} */
  let worn;
  /** @type {Still | undefined} */
  let composite;
  /** @type {unknown[]} All that the composite of a still was made from. */
  let composed = [];
  /** @type {[any, number][]} The particles' own tints, while they wear the node's as well. */
  let tints = [];

  /** @type {(still: Still | undefined, pose: Placed) => void} */
  function wear(still, pose) {
    image.visible = !!still?.pixels;
    if (!still?.pixels) return;
    const { pixels, left, top, width, height } = still;
    const { page, w, h, texture } = pixels;
    if (pixels !== worn) {
      if (!texture) {
        painted ??= textureOf(sys, [page]);
        Object.assign(painted.source[0], { width: w, height: h }).update();
      }
      image.setFrame(texture ?? painted.get().setSize(w, h), true, false);
    }
    worn = pixels;
    image.setDisplayOrigin((-left * w) / width, (-top * h) / height);
    place(outer, image, still, pose, width / w, height / h);
  }

  /** @type {(content: StillContent, node: Node) => void} */
  function showStill(content, node) {
    const still = paint(content, node);
    const tint = multiplied(content.kind === 'art' ? WHITE : content.color, node.tint);
    image.alpha = node.alpha;
    if (!compose) {
      image.setTint(tint);
      return wear(still, node);
    }
    const inputs = [still.pixels, media.assets, media.density, JSON.stringify({ ...node, alpha: 0 })];
    if (inputs.some((each, at) => each !== composed[at]))
      composite = compose(stillSprites(still, node, tint), node, '');
    composed = inputs;
    wear(composite, UPRIGHT);
  }

  /** @type {(particles: Particles, node: Node) => string} Returns its blend mode. */
  function showParticles(particles, node) {
    const preset = media.presets[particles.preset];
    const blend = node.blend || preset?.blend;
    for (const [particle, tint] of tints) particle.tint = tint;
    tints = [];
    image.visible = false;
    const phaser = emitter.reach(preset, particles, node);
    if (!phaser) return blend;
    if (!phaser.parentContainer) outer.add(phaser.setVisible(!compose));
    if (compose) {
      wear(compose(particleSprites(phaser.alive, node), node, blend, preset.config.tintFill), UPRIGHT);
      return blend;
    }
    for (const particle of node.tint === WHITE ? [] : phaser.alive) {
      tints.push([particle, particle.tint]);
      particle.tint = multiplied(particle.tint, node.tint);
    }
    phaser.alpha = node.alpha;
    phaser.blendMode = BLENDS[blend];
    place(outer, phaser, node, node, node.zoom, node.zoom);
    return blend;
  }

  return {
    suits: (node) => outer.scene && node.content.kind === kind && !!compose === needsComposite(node),
    show(node, depth) {
      const { content } = node;
      const blend =
        content.kind === 'particles'
          ? showParticles(content, node)
          : (showStill(/** @type {StillContent} */ (content), node), node.blend);
      outer.blendMode = image.blendMode = BLENDS[blend || 'normal'];
      if (outer.depth !== depth) outer.depth = depth;
    },
    destroy() {
      emitter.destroy();
      outer.destroy();
      if (painted?.manager) sys.textures.remove(painted);
    },
  };
}
