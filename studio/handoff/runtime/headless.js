// Phaser's own particle emitter with no Game behind it, for an engine that only draws the particles.
import { fail } from './errors.js';

/** @import { Asset, Maker } from './inner.js' */

/** Bundlers cannot see through this, so they leave the whole of Phaser out. */
const fromImportMap = (/** @type {string} */ name) => import(/* @vite-ignore */ /* webpackIgnore: true */ name);

/** @returns {Promise<any[]>} */
async function importClasses() {
  try {
    // A bundler takes these files alone. A browser cannot, and goes on to the import map.
    const parts = [
      await import('phaser/src/gameobjects/particles/ParticleEmitter.js'),
      await import('phaser/src/animations/AnimationManager.js'),
      await import('phaser/src/geom/rectangle/Rectangle.js'),
      await import('phaser/src/geom/circle/Circle.js'),
      await import('phaser/src/geom/ellipse/Ellipse.js'),
      await import('phaser/src/geom/line/Line.js'),
      await import('phaser/src/geom/triangle/Triangle.js'),
    ];
    return parts.map((part) => part.default);
  } catch {
    const { GameObjects, Animations, Geom } = await fromImportMap('phaser');
    const shapes = [Geom.Rectangle, Geom.Circle, Geom.Ellipse, Geom.Line, Geom.Triangle];
    return [GameObjects.Particles.ParticleEmitter, Animations.AnimationManager, ...shapes];
  }
}

/** @returns {Promise<Maker>} Its emitters take textures from `textureOf`. */
export async function headlessMaker() {
  const [ParticleEmitter, AnimationManager, rectangle, circle, ellipse, line, triangle] = await importClasses().catch(
    () => fail('emitters need Phaser: run `npm install phaser@3.90`, or add "phaser" to the import map'),
  );
  /** @type {Record<string, new () => object>} */
  const shapes = { rectangle, circle, ellipse, line, triangle };
  const ignore = () => {};
  const textures = {
    get: (/** @type {object} */ texture) => texture,
    getFrame: (/** @type {any} */ texture, /** @type {string} */ name) => texture.get(name),
  };
  const anims = Object.assign(new AnimationManager({ events: { once: ignore } }), { textureManager: textures });
  const scene = { sys: { textures, anims, queueDepthSort: ignore, updateList: { remove: ignore } } };
  return {
    anims,
    emitter: (x, y, texture, config) => new ParticleEmitter(scene, x, y, texture, config),
    shape: (name) => shapes[name],
  };
}

/**
 * As much of Phaser's `Texture` as an emitter uses. It is its own key, and each particle's `frame` is a picture.
 * @param {Pick<Asset, 'pictures' | 'first'>} asset
 */
export function textureOf({ pictures, first }) {
  /** @type {any} */
  const texture = { get: (/** @type {string | number} */ name) => (name && pictures.get(`${name}`)) || first };
  return (texture.key = texture);
}
