// What the hosts share for skeletons: they load them for the game's own Spine plug-in, pose them, and seat riders.
import { fail, read } from './errors.js';
import { RADIANS, SECOND } from './numbers.js';
import { applied, poserOf } from './spine-pose.js';

/** @import { PackedSkeleton } from './data.js' */
/** @import { Posed, Skeletons, SpinePlugin } from './inner.js' */
/** @import { Placed, Skeleton } from './types.js' */

/** @typedef {{version: string, atlas: string, made: any, spare?: ReturnType<typeof figureOf>}} Rig */

/** @type {(placed: Placed) => DOMMatrix} */
const matrixOf = ({ x, y, zoom, scaleX, scaleY, angle, shear }) =>
  new DOMMatrix()
    .translate(x, y)
    .rotate(angle)
    .multiply({ a: zoom * scaleX, c: zoom * shear * scaleY, d: zoom * scaleY });

/** @type {<T extends Placed>(placed: T, move: DOMMatrix) => T} */
function moved(placed, move) {
  const { a, b, c, d, e, f } = move.multiply(matrixOf({ ...placed, zoom: 1 }));
  const turn = Math.atan2(b, a);
  const [lean, height] = [c * Math.cos(turn) + d * Math.sin(turn), d * Math.cos(turn) - c * Math.sin(turn)];
  const shear = height && lean / height;
  return { ...placed, x: e, y: f, scaleX: Math.hypot(a, b), scaleY: height, angle: turn / RADIANS, shear };
}

/** One of the plug-in's objects. Its own animation state stays empty, so that the game's clock cannot move it. */
function figureOf(/** @type {SpinePlugin} */ plugin, /** @type {any} */ made) {
  const figure = plugin.create(made);
  const { skeleton, state } = figure;
  const poser = poserOf(skeleton, new state.constructor(state.data));
  /** @param {Skeleton} content */
  function pose({ skin, stints, time }) {
    const inSeconds = stints.map((each) => ({ ...each, start: each.start / SECOND, mix: each.mix / SECOND }));
    poser(skin, inSeconds, time / SECOND);
  }
  return { ...figure, pose };
}

/** @type {(plugin: SpinePlugin) => string} No plug-in says, so it is told from a skeleton of one bone. */
function versionOf(plugin) {
  const atlas = plugin.openAtlas('', []);
  const made = plugin.open({ skeleton: {}, bones: [{ name: 'root' }] }, atlas);
  const { skeleton, destroy } = plugin.create(made);
  destroy();
  made.close();
  atlas.close();
  return skeleton.setupPose ? '4.3' : skeleton.physicsConstraints ? '4.2' : '4.1';
}

/** @type {(plugin: SpinePlugin) => Skeletons} */
export function skeletonsOf(plugin) {
  const version = versionOf(plugin);
  /** @type {Map<string, Promise<any>>} By their files. */
  const atlases = new Map();
  /** @type {Map<string, Rig>} */
  let rigs = new Map();
  /** Of the last load. The old ones serve until the next frame. */
  let loaded = rigs;
  /** @type {Set<Rig>} */
  const opened = new Set();
  let loads = 0;
  let isDestroyed = false;

  /** @type {(skeleton: PackedSkeleton, base: URL) => Promise<any>} */
  async function loadAtlas({ atlas, images, pages }, base) {
    const bitmaps = pages.map(async ([name, isPremultiplied], at) => {
      /** @type {ImageBitmapOptions} */
      const options = { premultiplyAlpha: isPremultiplied ? 'none' : 'premultiply', ...plugin.decoding };
      const file = images[at].split('/').map(encodeURIComponent).join('/');
      return { name, image: await read(file, base, async (got) => createImageBitmap(await got.blob(), options)) };
    });
    return plugin.openAtlas(...(await Promise.all([read(atlas, base, (got) => got.text()), Promise.all(bitmaps)])));
  }

  /** @type {(key: string, packed: PackedSkeleton, base: URL) => Promise<Rig>} */
  async function loadRig(key, packed, base) {
    const { file, atlas, isBinary } = packed;
    const isRenamed = packed.version === '4.1' && version === '4.2' && !isBinary;
    if (packed.version !== version && !isRenamed)
      fail(`the skeleton "${key}" is from Spine ${packed.version}, and the game's plug-in is for ${version}`);
    if (!atlases.has(atlas)) atlases.set(atlas, loadAtlas(packed, base));
    atlases.get(atlas)?.catch(() => atlases.delete(atlas));
    const fetching = read(file, base, (got) => (isBinary ? got.arrayBuffer() : got.json()));
    const [content, pages] = await Promise.all([fetching, atlases.get(atlas)]);
    // Pixi 8 has no plug-in for 4.1. This is all that 4.2 reads by another name.
    for (const bone of isRenamed ? content.bones : []) bone.inherit = bone.transform;
    try {
      const rig = { version: JSON.stringify(packed), atlas, made: plugin.open(content, pages) };
      opened.add(rig);
      return rig;
    } catch (cause) {
      fail(`cannot load the skeleton "${key}": ${cause}`);
    }
  }

  function swapIn() {
    if (loads || (rigs === loaded && opened.size === rigs.size && !isDestroyed)) return;
    const kept = new Set((rigs = isDestroyed ? new Map() : loaded).values());
    for (const rig of opened) {
      if (kept.has(rig)) continue;
      opened.delete(rig);
      rig.spare?.destroy();
      rig.made.close();
    }
    for (const [file, atlas] of atlases) {
      if ([...kept].some((rig) => rig.atlas === file)) continue;
      atlases.delete(file);
      atlas.then((own) => own.close(), Boolean);
    }
  }

  /** @type {(node: Posed) => Posed} It was placed as if its seat lay at the skeleton's origin. */
  function seated(node) {
    const [mount, unmoved, { seat, isSlot }] = /** @type {NonNullable<Posed['ride']>} */ (node.ride)();
    const rig = rigs.get(mount.content?.key);
    if (!rig) return node;
    const { skeleton, pose } = (rig.spare ??= figureOf(plugin, rig.made));
    const slot = isSlot ? skeleton.findSlot(seat) : null;
    const bone = isSlot ? slot?.bone : skeleton.findBone(seat);
    const home = matrixOf(node).multiply(matrixOf(unmoved).inverse()).multiply(matrixOf(mount));
    if (!bone || isNaN(home.inverse().a)) return node;
    pose(mount.content);
    const { a, b, c, d, worldX, worldY } = applied(bone);
    const move = home.multiply({ a, b: c, c: -b, d: -d, e: worldX, f: worldY }).multiply(home.inverse());
    const alpha = node.alpha * (slot ? applied(slot).color.a : 1);
    return { ...moved(node, move), alpha, stencils: node.stencils.map((each) => moved(each, move)) };
  }

  return {
    async load(show, base) {
      loads++;
      const loading = Object.entries(show.skeletons ?? {}).map(async ([key, packed]) => {
        const old = loaded.get(key);
        return /** @type {const} */ ([
          key,
          old?.version === JSON.stringify(packed) ? old : await loadRig(key, packed, base),
        ]);
      });
      try {
        loaded = new Map(await Promise.all(loading));
      } finally {
        Promise.allSettled(loading).then(() => (loads--, isDestroyed && swapIn()));
      }
      if (!rigs.size) rigs = loaded;
    },
    seat(nodes) {
      swapIn();
      return nodes.map((node) => (node.ride ? seated(node) : node));
    },
    view(_, { content }) {
      const rig = rigs.get(/** @type {Skeleton} */ (content).key);
      const figure = rig && figureOf(plugin, rig.made);
      return {
        suits: ({ content }) => content.kind === 'skeleton' && rigs.get(content.key) === rig && figure?.isAlive(),
        show(node, depth) {
          const { tint, alpha, content } = node;
          figure?.pose(/** @type {Skeleton} */ (content));
          figure?.skeleton.color.set((tint >> 16) / 255, ((tint >> 8) & 255) / 255, (tint & 255) / 255, alpha);
          figure?.show(node, depth);
        },
        destroy: () => figure?.destroy(),
      };
    },
    destroy() {
      isDestroyed = true;
      swapIn();
    },
  };
}
