// The nodes of a clip at a time.
import { CONTENT, art, contentOf, fill } from './content.js';
import { WHITE, multiplied, clamp, crc32 } from './numbers.js';
import { Posed } from './posed.js';

/** @typedef {import('./plan.js').Plan} Plan */
/** @typedef {import('./stage.js').Spot} Spot */

// A layer's numbers, in the order of its `rest`.
const X = 0,
  Y = 1,
  SCALE = 2,
  SCALE_X = 3,
  SCALE_Y = 4,
  ANGLE = 5,
  ALPHA = 6,
  PIVOT_X = 7,
  PIVOT_Y = 8;
const FLIP_X = 9,
  FLIP_Y = 10,
  TINT = 11,
  VISIBLE = 12;

class Layer {
  /** @type {Map<number, ReturnType<import('./emissions.js').Emissions['follow']>>} By emission. */
  #following = new Map();

  /**
   * @param {Drawing} drawing
   * @param {Plan['layers'][0]} planned
   */
  constructor(drawing, planned) {
    const { plan, root } = drawing;
    const { data, channels, emissions } = planned;
    const { picture, text, mask } = data;
    /** @type {Layer | undefined} */
    const parent = (this.parent = drawing.layers[data.parent ?? -1]);
    const outer = parent?.spot ?? drawing.at;
    const on = data.on ? drawing.spotOf(data.on) : undefined;
    /** @type {Spot} */
    const spot = (this.spot = { ...(on ?? outer), depth: data.depth ?? (on ?? outer).depth });
    this.drawing = drawing;
    this.planned = planned;
    /** @type {Posed} */
    this.outer = parent?.posed ?? root;
    // The parent carries it only by as much as the parent has left its own stage layer.
    this.stand = on && [(on.x - outer.x) / outer.scale, (on.y - outer.y) / outer.scale, on.scale / outer.scale];
    this.numbers = Float64Array.from(data.rest, (value) => plan.filled(value));
    this.keyed = channels.filter(({ slot }) => slot >= 0);
    this.path = channels.find((channel) => channel.data.type === 'place');
    this.hasKeyedScale = channels.some(({ slot }) => slot === SCALE);
    this.isHidden = Boolean(data.hidden);
    const { layer, depth } = spot;
    this.posed = Posed.of({ id: `${layer}.${drawing.name}.${data.name}`, layer, depth, blend: data.blend });
    this.posed.content = contentOf(plan, planned, this.numbers, 0);
    const [width, height] = [mask?.width, mask?.height].map((value) => plan.filled(value));
    this.mask = mask && {
      ...mask,
      shape: mask.asset ? art(mask.asset, width, height, plan.worded(mask.frame, 0), mask) : fill(width, height, WHITE),
    };
    this.contentChanges =
      channels.some((channel) => channel.slot >= CONTENT || channel.data.type === 'words') ||
      Boolean(picture?.frames.length) ||
      text?.rollsWith !== undefined ||
      Boolean(plan.clip.tiers && (text || picture));
    this.isOneNode = !(emissions || text?.backing || data.solid?.covers);
    /** @type {boolean} A layer that no key moves is posed once. */
    this.moves = Boolean(channels.length || parent?.moves);
    if (!this.moves) this.pose(this.posed, this.outer, 0, 0);
  }

  /** @type {(posed: Posed, parent: Posed, time: number, keyTime: number) => void} */
  pose(posed, parent, time, keyTime) {
    const { numbers, keyed, stand, mask } = this;
    for (let number = 0; number < keyed.length; number++) {
      const channel = keyed[number];
      if (channel.simple) channel.simple.write(numbers, channel.slot, keyTime);
      else numbers[channel.slot] = channel.at(time);
    }
    posed.inherit(parent);
    if (stand) {
      posed.shift(stand[0], stand[1]);
      posed.zoom *= stand[2];
    }
    const place = this.path?.at(time);
    if (place) [posed.x, posed.y] = place;
    if (mask) {
      const stencil = Posed.of(posed);
      stencil.shift(mask.x, mask.y);
      posed.stencils = [...parent.stencils, Object.assign(stencil, { shape: mask.shape })];
    }
    posed.shift(numbers[X], numbers[Y]);
    let scale = numbers[SCALE];
    if (!this.hasKeyedScale && scale > 0) {
      posed.zoom *= scale;
      scale = 1;
    }
    const across = scale * numbers[SCALE_X];
    const down = scale * numbers[SCALE_Y];
    posed.twist(numbers[FLIP_X] ? -across : across, numbers[FLIP_Y] ? -down : down, numbers[ANGLE]);
    if (numbers[PIVOT_X] || numbers[PIVOT_Y]) posed.shift(-numbers[PIVOT_X], -numbers[PIVOT_Y]);
    posed.alpha = numbers[VISIBLE] && !this.isHidden ? parent.alpha * clamp(numbers[ALPHA]) : 0;
    const tint = numbers[TINT] | 0;
    posed.tint = multiplied(parent.tint, tint);
  }

  /** @type {(time: number) => Posed} At any time, and without disturbing what is drawn. */
  poseAt(time) {
    const { plan, root } = this.drawing;
    const posed = new Posed();
    this.pose(posed, this.parent?.poseAt(time) ?? root, time, plan.clock.keyTime(time));
    return posed;
  }

  /** @type {(nodes: Posed[], time: number) => void} Of a layer that is not simply its own node. */
  addParts(nodes, time) {
    const { posed, drawing } = this;
    const { content, id } = posed;
    const { data, emissions } = this.planned;
    const pill = data.text?.backing;
    if (pill && content) {
      const { size, text } = content;
      const shape = fill(
        size * (pill.perCharacter * [...text].length + pill.padding),
        size * pill.height,
        pill.color,
        size / 2,
      );
      nodes.push(Posed.of(posed, { id: `${id}.backing`, content: shape, alpha: posed.alpha * pill.alpha }), posed);
    } else if (content) {
      const whole = Posed.of(posed);
      whole.inherit(Posed.of({ x: content.width / 2, y: content.height / 2, stencils: posed.stencils }));
      nodes.push(whole);
    }
    emissions?.all.forEach((emission, number) => {
      if (time < emission.start || time >= emission.stop + emissions.coasting) return this.#following.delete(number);
      let follow = this.#following.get(number);
      if (!follow) {
        const { x, y } = this.poseAt(emission.start);
        const seed = crc32(drawing.salt, emission.seed);
        follow = emissions.follow(
          { ...emission, seed },
          [x, y],
          data.emitter?.flies ? (then) => this.#aim(then) : undefined,
        );
        this.#following.set(number, follow);
      }
      nodes.push(Posed.of(posed, { id: `${id}[${number}]`, content: follow(time) }));
    });
  }

  /** @type {(time: number) => number[]} Its particles follow the target, however that or the emitter moves. */
  #aim(time) {
    const { plan, layers } = this.drawing;
    const { flyTo, flyToOwn = -1 } = this.planned.data.emitter ?? {};
    const target = layers[flyToOwn]?.poseAt(time);
    return this.poseAt(time).local(target ? [target.x, target.y] : plan.filled(flyTo));
  }

  rewind() {
    this.#following.clear();
  }
}

export class Drawing {
  /** @type {Layer[]} */
  layers = [];
  #time = 0;
  #fit;

  /**
   * @param {Plan} plan
   * @param {Spot} at
   * @param {string} name Goes into its nodes' ids.
   * @param {number} fit Scales the stage layers that it stands on, as to a symbol's cell.
   * @param {string} salt Gives one copy other particles than the next.
   */
  constructor(plan, at, name, fit = 1, salt = '') {
    this.plan = plan;
    this.name = name;
    this.salt = salt;
    this.#fit = fit;
    this.at = { ...at, scale: at.scale * fit };
    this.root = Posed.of({ x: at.x, y: at.y, zoom: this.at.scale });
    for (const planned of plan.layers) this.layers.push(new Layer(this, planned));
    this.drawn = this.layers.filter(({ planned }) => planned.data.drives === undefined);
  }

  /** @param {string} layer */
  spotOf(layer) {
    const spot = this.plan.stage.spot(layer);
    return { ...spot, scale: spot.scale * this.#fit };
  }

  /** @type {(nodes: Posed[], time: number) => void} From back to front. */
  add(nodes, time) {
    const { plan, drawn } = this;
    const keyTime = plan.clock.keyTime(time);
    if (time < this.#time) for (const layer of drawn) layer.rewind();
    this.#time = time;
    for (let number = 0; number < drawn.length; number++) {
      const layer = drawn[number];
      const { posed } = layer;
      if (layer.moves) layer.pose(posed, layer.outer, time, keyTime);
      if (!(posed.alpha > 0)) continue;
      if (layer.contentChanges) posed.content = contentOf(plan, layer.planned, layer.numbers, time);
      if (!layer.isOneNode) layer.addParts(nodes, time);
      else if (posed.content) nodes.push(posed);
    }
  }
}
