// The poses that clips give stage layers. A layer takes along those that are anchored on it.
import { guarded, own } from './errors.js';
import { clamp, max } from './numbers.js';
import { Posed, turned } from './posed.js';

/** @typedef {import('./types.js').Pose} Pose */
/** @typedef {import('./run.js').Run} Run */
/** @typedef {import('./stage.js').Stage} Stage */
/** @typedef {{run: Run, channel: import('./channel.js').Channel, first: number}} Drive */

/** @type {Readonly<Pose>} */
export const REST = { x: 0, y: 0, scale: 1, angle: 0, alpha: 1 };

/**
 * A copy of a node or a stencil, posed about a pivot.
 * @type {(node: any, pose: Pose, pivot: {x: number, y: number}, isOwn?: boolean) => Posed}
 */
export function moved(node, pose, pivot, isOwn = true) {
  const scale = max(pose.scale, 0);
  const [x, y] = turned((node.x - pivot.x) * scale, (node.y - pivot.y) * scale, pose.angle);
  const copy = Posed.of(node, { x: pivot.x + pose.x + x, y: pivot.y + pose.y + y });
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

export class Poses {
  /** @type {Map<string, Map<string, Drive>>} On each channel of a layer, the run that started last is in charge. */
  #drives = new Map();
  /** @type {Map<string, Pose>} Of the layers that are not at rest in this frame. */
  #poses = new Map();
  /** @type {Map<any, {rest: number[], set: number[]}>} The game's objects that are not at rest. */
  #held = new Map();

  /** @type {(run: Run, layer: string, isNew: boolean) => void} `layer` is the one that it is played on. */
  take(run, layer, isNew) {
    for (const { data, channels } of run.plan.layers) {
      const target = data.drives === '' ? layer : data.drives;
      if (!target || data.hidden) continue;
      const drives = this.#drives.get(target) ?? new Map();
      this.#drives.set(target, drives);
      for (const channel of channels) {
        const name = /** @type {keyof Pose} */ (channel.data.name);
        const old = drives.get(name);
        if (old?.run === run) old.channel = channel;
        else if (isNew || !old) drives.set(name, { run, channel, first: this.#poseOf(target)[name] });
      }
    }
  }

  /** @param {(run: Run, layer: string) => boolean} isForgotten */
  forget(isForgotten) {
    for (const [layer, drives] of this.#drives) {
      for (const [name, { run }] of drives) if (isForgotten(run, layer)) drives.delete(name);
    }
  }

  /** @param {string} layer */
  #poseOf(layer) {
    /** @type {any} */
    const pose = { ...REST };
    for (const [name, { run, channel, first }] of this.#drives.get(layer) ?? [])
      pose[name] = channel.at(run.time, first);
    return /** @type {Pose} */ (pose);
  }

  /** @type {(stage: Stage, objects: Record<string, any>) => void} Works out this frame's, and moves the game's objects. */
  update(stage, objects) {
    this.#poses.clear();
    for (const layer of this.#drives.keys()) {
      const pose = this.#poseOf(layer);
      if (own(stage.spots, layer) && `${Object.values(pose)}` !== `${Object.values(REST)}`)
        this.#poses.set(layer, pose);
    }
    if (!this.#poses.size && !this.#held.size) return;
    const loose = new Set(this.#held.keys());
    for (const [layer, object] of Object.entries(objects)) {
      if (!object || !own(stage.data.layers, layer)?.lineage.some((name) => this.#poses.has(name))) continue;
      loose.delete(object);
      guarded(() =>
        this.#drive(object, (rest) => this.posed(Posed.of(rest, { layer }), stage), this.#poses.get(layer)),
      );
    }
    for (const object of loose) {
      guarded(() => this.#drive(object, (rest) => rest));
      this.#held.delete(object);
    }
  }

  /** @type {(object: any, posed: (rest: any) => Posed, pose?: Pose) => void} */
  #drive(object, posed, pose = REST) {
    const held = this.#held.get(object) ?? { rest: [], set: [] };
    this.#held.set(object, held);
    if (typeof object === 'function') return object(pose);
    if (object.destroyed) return;
    const scale = typeof object.scale === 'object' && object.scale;
    const names = /** @type {const} */ (['x', 'y', 'scaleX', 'scaleY', 'angle', 'alpha']);
    // Phaser has scaleX, and Pixi scale.x.
    const homes = names.map((name, at) => (scale && name[5] && at < 4 ? [scale, at % 2 ? 'y' : 'x'] : [object, name]));
    // Whatever the game has set since is the new rest.
    homes.forEach(([home, key], at) => Object.is(home[key], held.set[at]) || (held.rest[at] = home[key]));
    const now = posed(Object.fromEntries(names.map((name, at) => [name, held.rest[at]])));
    held.set = homes.map(([home, key], at) => {
      if (key in home) home[key] = now[names[at]];
      return home[key];
    });
  }

  /** @type {(node: Posed, stage: Stage, at?: import('./stage.js').Spot) => Posed} `at` is where a focus has taken a layer. */
  posed(node, stage, at) {
    if (!this.#poses.size) return node;
    const { layer } = node;
    for (const name of own(stage.data.layers, layer)?.lineage ?? []) {
      const pose = this.#poses.get(name);
      if (!pose) continue;
      const [{ x, y }, rest] = [stage.spots[name], stage.spots[layer]];
      const there = at?.layer === layer ? at : rest;
      node = moved(node, pose, { x: x + there.x - rest.x, y: y + there.y - rest.y }, name === layer);
    }
    return node;
  }

  get areAtRest() {
    return !this.#poses.size;
  }
}
