// The stage in one orientation, with its layers where the game has them.
import { fail, find, own } from './errors.js';
import { max } from './numbers.js';

/** @typedef {{layer: string, depth: number, x: number, y: number, scale: number}} Spot */
/** @typedef {import('./types.js').Point} Point */

/** @type {(place: any) => Point} */
function pointOf(place) {
  /** @type {Point} */
  const point = [place?.x ?? place?.[0], place?.y ?? place?.[1]];
  return point.every(Number.isFinite) ? point : fail(`${JSON.stringify(place)} is no place: give x and y, or a layer`);
}

export class Stage {
  /**
   * @param {import('./types.js').ShowData} data
   * @param {import('./types.js').Orientation} orientation
   * @param {Record<string, unknown>} places
   * @param {import('./types.js').Host} host
   */
  constructor(data, orientation, places, host) {
    this.data = data;
    this.orientation = orientation;
    this.places = places;
    this.host = host;
    const { width, height } = (this.size = find(data.stage, orientation, 'orientation'));
    const spots = Object.entries(data.layers).map(([layer, { depth, lineage, [orientation]: place }]) => {
      let [x, y, scale] = place;
      const placed = lineage.find((name) => own(places, name));
      if (placed) {
        const [usual, given] = [data.layers[placed][orientation], pointOf(places[placed])];
        x += given[0] - usual[0];
        y += given[1] - usual[1];
      }
      return { layer, depth, x, y, scale };
    });
    /** @type {Record<string, Spot>} */
    this.spots = Object.fromEntries(spots.map((spot) => [spot.layer, spot]));
    /** Where a clip plays that is on no layer. It is in front of them all. */
    this.middle = { layer: '', depth: max(...spots.map(({ depth }) => depth)), x: width / 2, y: height / 2, scale: 1 };
  }

  /** @type {(place: unknown) => Spot} */
  spot(place) {
    if (place === undefined) return this.middle;
    if (typeof place === 'string') return find(this.spots, place, 'stage layer');
    const [x, y] = pointOf(place);
    return { ...this.middle, x, y };
  }

  /** @type {(place: unknown) => Point} */
  point(place) {
    return pointOf(this.spot(place ?? null));
  }

  /** @type {(layer: string, focus: unknown) => Spot} A layer that hangs on `focus` goes to its phase's focus. */
  focused(layer, focus) {
    const spot = this.spot(layer);
    if (!focus || !this.data.layers[layer].lineage.includes('focus')) return spot;
    const [[x, y], rest] = [this.point(focus), this.spots.focus];
    return { ...spot, x: spot.x - rest.x + x, y: spot.y - rest.y + y };
  }

  /** @param {string} name */
  clip(name) {
    const why = own(this.data.leftOut, name);
    return why ? fail(`the clip "${name}" is not in this pack: ${why}`) : find(this.data.clips, name, 'clip');
  }
}
