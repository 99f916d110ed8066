// The nodes of a clip at a time.
import * as at from './codes.js';
import { contentOf } from './content.js';
import { clamp, crc32, multiplied } from './numbers.js';
import { inherit, local, posedOf, shift, twist } from './posed.js';

/** @import { Drawing, Emissions, Layer, Plan, PlannedLayer, Posed, Spot, Staging } from './inner.js' */
/** @import { Particles, Stencil } from './types.js' */

/** @type {(plan: Plan, staging: Staging, name: string) => Drawing} The name goes into nodes' ids. */
export function drawingOf(plan, { locate, fit = 1, salt = '' }, name) {
  const { stage, filled, keyTime } = plan;
  /** @type {(spot: Spot) => Spot} */
  const fitted = (spot) => ({ ...spot, scale: spot.scale * fit });
  const home = fitted(locate(stage));
  const root = posedOf({ x: home.x, y: home.y, zoom: home.scale });
  /** @type {Layer[]} */
  const layers = [];

  /** @type {(planned: PlannedLayer) => Layer} */
  function layerOf(planned) {
    const { data, channels, emissions, skeleton } = planned;
    const { on, mask, emitter, backing, solid, hidden, moves, zooms, contentChanges, drives, ride } = data;
    const parent = layers[data.parent ?? -1];
    const outer = parent?.spot ?? home;
    const under = on ? fitted(stage.spot(on)) : outer;
    const { layer } = under;
    const { depth = under.depth } = data;
    const numbers = Float64Array.from(data.rest, filled);
    const keyed = channels.filter(({ data }) => data.slot >= 0);
    const path = channels.find(({ data }) => data.type === 'place');
    const id = `${layer}.${name}.${data.name}`;
    const own = posedOf({ id, layer, depth, blend: data.blend, content: contentOf(plan, planned, numbers, 0) });
    if (ride) own.ride = () => [layers[ride.layer].posed, own, ride];
    const shape = mask && {
      ...mask.still,
      width: filled(mask.width),
      height: filled(mask.height),
      frame: plan.worded(mask.frame, 0),
    };
    /** @type {((time: number) => Particles)[]} By emission. */
    let following = [];
    let latest = 0;

    /** @type {(posed: Posed, above: Posed, time: number, keyMs: number) => Posed} */
    function pose(posed, above = root, time, keyMs) {
      for (const channel of keyed) {
        numbers[channel.data.slot] = channel.data.isPlain ? channel.curves[0].at(keyMs) : channel.at(time);
      }
      inherit(posed, above);
      if (on) {
        // The parent carries it only by as much as the parent has left its own stage layer.
        shift(posed, (under.x - outer.x) / outer.scale, (under.y - outer.y) / outer.scale);
        posed.zoom *= under.scale / outer.scale;
      }
      const place = path?.at(time);
      if (place) [posed.x, posed.y] = place;
      if (mask) {
        const stencil = /** @type {Posed & Stencil} */ (posedOf(posed, { shape }));
        shift(stencil, mask.x, mask.y);
        posed.stencils = [...above.stencils, stencil];
      }
      shift(posed, numbers[at.X], numbers[at.Y]);
      let scale = numbers[at.SCALE];
      if (zooms && scale > 0) {
        posed.zoom *= scale;
        scale = 1;
      }
      const across = (numbers[at.FLIP_X] ? -scale : scale) * numbers[at.SCALE_X];
      const down = (numbers[at.FLIP_Y] ? -scale : scale) * numbers[at.SCALE_Y];
      twist(posed, across, down, numbers[at.ANGLE]);
      if (numbers[at.PIVOT_X] || numbers[at.PIVOT_Y]) shift(posed, -numbers[at.PIVOT_X], -numbers[at.PIVOT_Y]);
      posed.alpha = numbers[at.VISIBLE] && !hidden ? above.alpha * clamp(numbers[at.ALPHA]) : 0;
      posed.tint = multiplied(above.tint, numbers[at.TINT] | 0);
      return posed;
    }

    /** @type {Layer['poseAt']} */
    const poseAt = (time) => pose(posedOf(), parent?.poseAt(time), time, keyTime(time));

    /** @type {(time: number) => number[]} Its particles follow the target, however that or the emitter moves. */
    function aim(time) {
      const target = layers[emitter?.flyToOwn ?? -1]?.poseAt(time);
      return local(poseAt(time), target ? [target.x, target.y] : filled(emitter?.flyTo));
    }

    /** @type {(nodes: Posed[], time: number, emissions: Emissions) => void} */
    function addEmitters(nodes, time, { all, coasting, follow }) {
      if (time < latest) following = [];
      latest = time;
      all().forEach((emission, number) => {
        if (time < emission.start || time >= emission.stop + coasting) return delete following[number];
        if (!following[number]) {
          const { x, y } = poseAt(emission.start);
          const seed = crc32(salt, emission.seed);
          following[number] = follow({ ...emission, seed }, [x, y], emitter?.flies ? aim : undefined);
        }
        nodes.push(posedOf(own, { id: `${id}[${number}]`, content: following[number](time) }));
      });
    }

    // A layer that no key moves is posed once.
    if (!moves) pose(own, parent?.posed, 0, 0);
    return {
      data,
      spot: { ...under, depth },
      posed: own,
      poseAt,
      add(nodes, time, keyMs) {
        if (drives !== undefined) return;
        if (moves) pose(own, parent?.posed, time, keyMs);
        if (!(own.alpha > 0)) return;
        if (skeleton) own.content = skeleton(time);
        if (emissions) addEmitters(nodes, time, emissions);
        if (contentChanges) own.content = contentOf(plan, planned, numbers, time);
        const { content } = own;
        if (!content) return;
        if (backing) {
          const { size, text } = content;
          const width = size * (backing.perCharacter * [...text].length + backing.padding);
          const pill = { ...backing.still, width, height: size * backing.height, radius: size / 2 };
          nodes.push(posedOf(own, { id: `${id}.backing`, content: pill, alpha: own.alpha * backing.alpha }));
        }
        if (!solid?.covers) return nodes.push(own);
        const whole = posedOf(own);
        inherit(whole, posedOf({ x: content.width / 2, y: content.height / 2, stencils: own.stencils }));
        nodes.push(whole);
      },
    };
  }

  for (const planned of plan.layers) layers.push(layerOf(planned));
  return {
    plan,
    at: home,
    name,
    layers,
    nodes(time) {
      const keyMs = keyTime(time);
      /** @type {Posed[]} */
      const nodes = [];
      for (const layer of layers) layer.add(nodes, time, keyMs);
      return nodes;
    },
  };
}
