// Asks the user's Spine runtime for triangles. It runs in the studio's sandbox, where `spine` is that runtime.
/* global spine */
import { applied, poserOf } from '../handoff/runtime/spine-pose.js';

const QUAD = [0, 1, 2, 2, 3, 0];
/** A clipped vertex: x, y, a colour, u and v. */
const CLIPPED = 8;
const MOST_NUMBERS = 2 ** 23;

/** @type {Map<number, {skeleton: any, pose: ReturnType<typeof poserOf>}>} */
const rigs = new Map();
let out = new Float32Array(2 ** 16);
let used = 0;

export const version = () =>
  spine.SkeletonJson && (spine.BonePose ? '4.3' : spine.Physics ? '4.2' : spine.SequenceTimeline ? '4.1' : '4.0');

/** @type {(id: number, gone: number[], atlas: string, sizes: number[][], content: string, isBinary: boolean) => void} */
export function load(id, gone, text, sizes, content, isBinary) {
  for (const each of gone) rigs.delete(each);
  // As Spine's plug-ins for Phaser and Pixi have it.
  spine.Skeleton.yDown = true;
  const atlas = new spine.TextureAtlas(text);
  if (atlas.pages.length !== sizes.length) throw Error('its atlas is damaged');
  sizes.forEach(([width, height], index) =>
    atlas.pages[index].setTexture({ index, getImage: () => ({ width, height }), setFilters() {}, setWraps() {} }),
  );
  const reader = new (isBinary ? spine.SkeletonBinary : spine.SkeletonJson)(new spine.AtlasAttachmentLoader(atlas));
  const data = reader.readSkeletonData(isBinary ? Uint8Array.from(content, (byte) => byte.charCodeAt(0)) : content);
  const skeleton = new spine.Skeleton(data);
  rigs.set(id, { skeleton, pose: poserOf(skeleton, new spine.AnimationState(new spine.AnimationStateData(data))) });
}

/** @param {number} id */
export function describe(id) {
  const skeleton = rigs.get(id)?.skeleton;
  const { animations, events, skins, bones, slots } = skeleton.data;
  const names = (/** @type {any[]} */ all) => all.map((each) => each.name);
  return JSON.stringify({
    animations: animations.map((/** @type {any} */ { name, duration, timelines }) => {
      const keyed = timelines.flatMap((/** @type {any} */ each) => each.events ?? []);
      return [name, duration, keyed.map((/** @type {any} */ event) => [event.data.name, event.time])];
    }),
    events: names(events),
    skins: names(skins),
    bones: names(bones),
    slots: names(slots),
    physics: (skeleton.physics ?? skeleton.physicsConstraints ?? []).length > 0,
  });
}

/**
 * For each pose: its counts of triangles and of parts, then those, then each bone, and each slot's bone and alpha.
 * @param {[number, ...Parameters<ReturnType<typeof poserOf>>][]} wanted
 */
export function pose(...wanted) {
  used = 0;
  for (const [id, ...stance] of wanted) {
    const { skeleton, pose } = /** @type {any} */ (rigs.get(id));
    pose(...stance);
    const head = used;
    put(0, 0, skeleton.bones.length, skeleton.slots.length);
    const parts = addTriangles(skeleton);
    out[head] = (used - head - 4) / 12;
    out[head + 1] = parts.length;
    for (const part of parts) put(...part);
    for (const bone of skeleton.bones) {
      const { a, b, c, d, worldX, worldY } = applied(bone);
      put(a, c, -b, -d, worldX, worldY);
    }
    for (const slot of skeleton.slots) put(slot.bone.data.index, applied(slot).color.a);
  }
  // Python's view does not keep a buffer alive, so a copy could be collected before it is read.
  return out.subarray(0, used);
}

/** @param {number} count */
function reserve(count) {
  if (used + count <= out.length) return;
  if (used + count > MOST_NUMBERS) throw Error('it has too many triangles');
  const larger = new Float32Array(2 * (used + count));
  larger.set(out);
  out = larger;
}

/** @param {number[]} numbers */
function put(...numbers) {
  reserve(numbers.length);
  for (const number of numbers) out[used++] = number;
}

/** @type {(skeleton: any) => number[][]} The parts that they make up: see `Mesh`. */
function addTriangles(skeleton) {
  const isLate = !!spine.BonePose;
  const clipper = (skeleton.clipper ??= new spine.SkeletonClipping());
  const endClip = (isLate ? clipper.clipEnd : clipper.clipEndWithSlot).bind(clipper);
  const [first, parts] = [used, /** @type {number[][]} */ ([])];
  for (const slot of applied(skeleton.drawOrder)) {
    const { attachment, color, darkColor } = applied(slot);
    if (slot.bone.active && attachment instanceof spine.ClippingAttachment) {
      if (isLate) endClip(slot);
      clipper.clipStart(...(isLate ? [skeleton] : []), slot, attachment);
      continue;
    }
    const isDrawn = attachment instanceof spine.RegionAttachment || attachment instanceof spine.MeshAttachment;
    if (slot.bone.active && isDrawn && color.a > 0) {
      const page = addAttachment(skeleton, slot, attachment, clipper, isLate);
      const light = ['r', 'g', 'b', 'a'].map((channel) => color[channel] * attachment.color[channel]);
      const dark = darkColor ? [darkColor.r, darkColor.g, darkColor.b] : [0, 0, 0];
      parts.push([(used - first) / 12, page, slot.data.blendMode, ...light, ...dark]);
    }
    endClip(slot);
  }
  clipper.clipEnd();
  return parts;
}

let world = new Float32Array(1024);

/** @type {(skeleton: any, slot: any, attachment: any, clipper: any, isLate: boolean) => number} Gives its page. */
function addAttachment(skeleton, slot, attachment, clipper, isLate) {
  const isMesh = attachment instanceof spine.MeshAttachment;
  const length = isMesh ? attachment.worldVerticesLength : 8;
  // From 4.3 on, the clipper takes vertices that are as far apart as those it gives.
  let stride = isLate ? CLIPPED : 2;
  if (world.length < length * CLIPPED) world = new Float32Array(length * CLIPPED);
  if (isMesh) attachment.computeWorldVertices(...(isLate ? [skeleton] : []), slot, 0, length, world, 0, stride);
  else
    attachment.computeWorldVertices(slot, ...(isLate ? [attachment.getOffsets(applied(slot))] : []), world, 0, stride);
  const frame = isLate && attachment.sequence.resolveIndex(applied(slot));
  const region = isLate ? attachment.sequence.regions[frame] : attachment.region;
  if (!region) return 0;
  let [vertices, uvs, corners] = [
    world,
    isLate ? attachment.sequence.getUVs(frame) : attachment.uvs,
    attachment.triangles ?? QUAD,
  ];
  let [uvStart, uvStride] = [0, 2];
  if (clipper.isClipping()) {
    const { color } = attachment;
    const given = [corners, corners.length, uvs, color, color, false];
    const isCut = isLate
      ? clipper.clipTriangles(world, ...given, stride)
      : clipper.clipTriangles(world, length, ...given);
    if (isCut !== false) {
      [vertices, uvs, corners] = [clipper.clippedVertices, clipper.clippedVertices, clipper.clippedTriangles];
      [stride, uvStart, uvStride] = [CLIPPED, 6, CLIPPED];
    }
  }
  const count = corners.length - (corners.length % 3);
  reserve(4 * count);
  for (let at = 0; at < count; at++) {
    const corner = corners[at];
    out[used++] = vertices[corner * stride];
    out[used++] = vertices[corner * stride + 1];
    out[used++] = uvs[uvStart + corner * uvStride];
    out[used++] = uvs[uvStart + corner * uvStride + 1];
  }
  return region.page.texture.index;
}
