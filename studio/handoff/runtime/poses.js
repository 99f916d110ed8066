// The poses that clips give stage layers. A layer takes along those that are anchored on it.
import { guarded, own } from './errors.js';
import { clamp, max } from './numbers.js';
import { posedOf, turned } from './posed.js';

/** @import { Channel, Posed, Poses, Run, Stage } from './inner.js' */
/** @import { Pose } from './types.js' */

/** @typedef {{run: Run, channel: Channel, first: number}} Drive */

/** @type {Readonly<Pose>} */
export const REST = { x: 0, y: 0, scale: 1, angle: 0, alpha: 1 };

/**
 * A copy of a node or a stencil, posed about a pivot.
 * @type {(node: any, pose: Pose, pivot: {x: number, y: number}, isOwn?: boolean) => Posed}
 */
export function moved(node, pose, pivot, isOwn = true) {
  const scale = max(pose.scale, 0);
  const [x, y] = turned((node.x - pivot.x) * scale, (node.y - pivot.y) * scale, pose.angle);
  const copy = posedOf(node, { x: pivot.x + pose.x + x, y: pivot.y + pose.y + y });
  if (node.content?.kind === 'particles') {
    copy.content = { ...node.content, home: node.content.home ?? [node.x, node.y] };
    if (!isOwn) return copy;
  }
  copy.scaleX *= scale;
  copy.scaleY *= scale;
  copy.angle += pose.angle;
  copy.alpha *= clamp(pose.alpha);
  // A stencil carries those around it, which nothing reads.
  if (!node.shape) copy.stencils = node.stencils.map((/** @type {object} */ each) => moved(each, pose, pivot));
  return copy;
}

/** @returns {Poses} */
export function stagePoses() {
  /** @type {Map<string, Record<string, Drive>>} On each channel of a layer, the run that started last is in charge. */
  const drives = new Map();
  /** @type {Map<string, Pose>} Of the layers that are not at rest in this frame. */
  const poses = new Map();
  /** @type {Map<any, {rest: any, set: any}>} The game's objects that are not at rest. */
  const held = new Map();

  /** @type {(layer: string) => any} */
  function poseOf(layer) {
    /** @type {any} */
    const pose = { ...REST };
    for (const [name, { run, channel, first }] of Object.entries(drives.get(layer) ?? {})) {
      pose[name] = channel.at(run.time(), first);
    }
    return pose;
  }

  /** @type {Poses['posed']} */
  const posed = (nodes, { data, spots }, at) =>
    !poses.size
      ? nodes
      : nodes.map((node) => {
          const { layer } = node;
          const rest = spots[layer];
          const there = at?.layer === layer ? at : rest;
          for (const name of own(data.layers, layer)?.lineage ?? []) {
            const pose = poses.get(name);
            const { x, y } = spots[name];
            if (pose) node = moved(node, pose, { x: x + there.x - rest.x, y: y + there.y - rest.y }, name === layer);
          }
          return node;
        });

  /** @type {(object: any, stage: Stage, layer: string) => void} With no layer, it goes to rest. */
  function drive(object, stage, layer) {
    const { rest, set } = held.get(object) ?? { rest: {}, set: {} };
    held.set(object, { rest, set });
    if (typeof object === 'function') return object(poses.get(layer) ?? REST);
    if (object.destroyed) return;
    const homes = ['x', 'y', 'scaleX', 'scaleY', 'angle', 'alpha'].map((name) =>
      // Phaser has scaleX, and Pixi scale.x.
      name[5] && typeof object.scale === 'object' ? [name, object.scale, name[5].toLowerCase()] : [name, object, name],
    );
    // Whatever the game has set since is the new rest.
    for (const [name, home, key] of homes) if (home[key] !== set[name]) rest[name] = home[key];
    const [now] = /** @type {any[]} */ (posed([posedOf(rest, { layer })], stage));
    for (const [name, home, key] of homes) {
      if (key in home) home[key] = now[name];
      set[name] = home[key];
    }
  }

  return {
    posed,
    take(run, layer, isNew) {
      for (const { data, channels } of run.plan.layers) {
        const target = data.drives === '' ? layer : data.drives;
        if (!target || data.hidden) continue;
        const taken = drives.get(target) ?? {};
        drives.set(target, taken);
        for (const channel of channels) {
          const { name } = channel.data;
          if (taken[name]?.run === run) taken[name].channel = channel;
          else if (isNew || !taken[name]) taken[name] = { run, channel, first: poseOf(target)[name] };
        }
      }
    },
    forget(isForgotten) {
      for (const [layer, taken] of drives) {
        for (const name in taken) if (isForgotten(taken[name].run, layer)) delete taken[name];
      }
    },
    update(stage, objects) {
      poses.clear();
      for (const [layer] of drives) {
        const pose = poseOf(layer);
        if (JSON.stringify(pose) !== JSON.stringify(REST)) poses.set(layer, pose);
      }
      const loose = new Set(held.keys());
      for (const [layer, object] of Object.entries(objects)) {
        if (!object || !own(stage.data.layers, layer)?.lineage.some((name) => poses.has(name))) continue;
        loose.delete(object);
        guarded(() => drive(object, stage, layer));
      }
      for (const object of loose) {
        guarded(() => drive(object, stage, ''));
        held.delete(object);
      }
    },
  };
}
