// Phaser's own particle emitter with no Game behind it, for an engine that only draws the particles.

/** @typedef {import('./media.js').Media} Media */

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

/**
 * Its emitters take a texture from `textureOf`, and each particle's `frame` is a picture of `media`.
 * @param {Media} media
 * @returns {Promise<import('./emitter.js').Maker>}
 */
export async function headlessMaker(media) {
  const [ParticleEmitter, AnimationManager, rectangle, circle, ellipse, line, triangle] = await importClasses().catch(
    (cause) => {
      const advice = 'run `npm install phaser@3.90`, or add "phaser" to the import map';
      throw new Error(`The show has emitters, which need Phaser: ${advice}`, { cause });
    },
  );
  /** @type {Record<string, new () => object>} */
  const shapes = { rectangle, circle, ellipse, line, triangle };
  const ignore = () => {};
  const textures = {
    get: (/** @type {object} */ texture) => texture,
    getFrame: (/** @type {string} */ key, /** @type {string} */ name) => textureOf(media, key).get(name),
  };
  const anims = Object.assign(new AnimationManager({ events: { once: ignore } }), { textureManager: textures });
  const scene = { sys: { textures, anims, queueDepthSort: ignore, updateList: { remove: ignore } } };
  return {
    emitter: (x, y, texture, config) => new ParticleEmitter(scene, x, y, texture, config),
    shape: (name) => shapes[name],
    animation: (config) => anims.create(config),
  };
}

/**
 * As much of Phaser's `Texture` as an emitter uses.
 * @param {Media} media
 * @param {string} key
 */
export function textureOf(media, key) {
  const asset = media.assets.get(key);
  const get = (/** @type {string | number | undefined} */ name) => (name && asset?.pictures.get(`${name}`)) || asset?.first;
  return { key, asset, get };
}
