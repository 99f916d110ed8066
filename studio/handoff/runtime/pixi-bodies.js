// What a node shows in Pixi: one sprite for art, a label or a fill, and one for each particle of Phaser's emitter.
import { Container, ImageSource, Sprite, Texture } from 'pixi.js';
import { emitterOf } from './emitter.js';
import { RADIANS, WHITE, min, multiplied } from './numbers.js';
import { COVER, LEFTOVER, OWN } from './pixi-textures.js';
import { painterOf } from './still.js';

/** @import { Maker, Media, Pixels } from './inner.js' */
/** @import { Placed } from './types.js' */

/**
 * `show` returns its own blend mode, if it has one.
 * @typedef {{object: any, show(content: any, node: any): string | void, destroy(): void}} Body
 */

/**
 * Scales, shears, turns and moves it, in that order.
 * @type {(object: Container, at: {x: number, y: number}, placed: Placed, across: number, down: number) => void}
 */
export function place(object, { x, y }, { scaleX, scaleY, angle, shear }, across, down) {
  object.position.set(x, y);
  object.rotation = angle * RADIANS;
  // Pixi's skew turns the y axis, where a shear also lengthens it.
  object.skew.x = Math.atan(shear);
  object.scale.set(scaleX * across, scaleY * down * Math.hypot(1, shear));
}

/** @type {(media: Media, isMask?: boolean) => Body} */
export function stillBody(media, isMask) {
  const object = new Sprite();
  const paint = painterOf(media, isMask);
  /** @type {Texture | undefined} Of the still's canvas. */
  let painted;
  /** @type {Pixels | undefined} */
  let worn;

  /** @param {any} resource A canvas. */
  function uploaded(resource) {
    if (isMask) {
      // Pixi masks by red times alpha, so the shape becomes white on black.
      const context = resource.getContext('2d');
      for (const [operation, colour] of [
        ['source-in', '#fff'],
        ['destination-over', '#000'],
      ]) {
        context.globalCompositeOperation = operation;
        context.fillStyle = colour;
        context.fillRect(-1, -1, resource.width, resource.height);
      }
    }
    painted ??= new Texture({ source: new ImageSource({ resource }), dynamic: true });
    painted.source.update();
    return painted;
  }

  return {
    object,
    show(content, node) {
      const still = paint(content, node);
      const { pixels, left, top, width, height } = still;
      if (pixels !== worn) object.texture = pixels ? (pixels.texture?.[OWN]() ?? uploaded(pixels.page)) : Texture.EMPTY;
      worn = pixels;
      place(object, still, node, pixels ? width / pixels.w : 0, pixels ? height / pixels.h : 0);
      if (pixels) object.pivot.set((-left * pixels.w) / width, (-top * pixels.h) / height);
      if (isMask) return;
      object.alpha = min(node.alpha, 1);
      object.tint = multiplied(content.color ?? WHITE, node.tint);
    },
    destroy() {
      if (!object.destroyed) object.destroy();
      painted?.destroy(true);
    },
  };
}

/** @type {(media: Media, maker: Maker) => Body} */
export function particlesBody(media, maker) {
  /** @type {Container<Sprite>} Sprites beyond the live particles are hidden, and wait to be used again. */
  const object = new Container();
  const emitter = emitterOf(maker, media);
  let used = 0;

  /** @type {(particle: any, look: number, tint: number, alpha: number) => void} */
  function add({ x, y, scaleX, scaleY, rotation, frame }, look, tint, alpha) {
    const sprite = object.children[used++] ?? object.addChild(new Sprite());
    sprite.texture = frame.texture[look]();
    sprite.pivot.set(frame.halfWidth, frame.halfHeight);
    sprite.position.set(x, y);
    sprite.scale.set(scaleX, scaleY);
    sprite.rotation = rotation;
    if (sprite.tint !== tint) sprite.tint = tint;
    sprite.alpha = alpha;
    sprite.visible = true;
  }

  return {
    object,
    show(particles, node) {
      const preset = media.presets[particles.preset];
      const isFilled = preset?.config.tintFill;
      let before = used;
      used = 0;
      for (const particle of emitter.reach(preset, particles, node)?.alive ?? []) {
        const alpha = min(particle.alpha * min(node.alpha, 1), 1);
        if (alpha <= 0) continue;
        add(particle, isFilled ? COVER : OWN, particle.tint & WHITE, alpha);
        if (isFilled) add(particle, LEFTOVER, WHITE, 1);
      }
      while (before > used) object.children[--before].visible = false;
      place(object, node, node, node.zoom, node.zoom);
      object.tint = node.tint;
      return preset?.blend;
    },
    destroy() {
      emitter.destroy();
      object.destroy({ children: true });
    },
  };
}
