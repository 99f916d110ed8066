// The stage in one orientation, with its layers where the game has them.
import { fail, find, own } from './errors.js';

/** @import { Stage } from './inner.js' */
/** @import { Point, Show } from './types.js' */

/** @type {(place: any) => Point} */
function pointOf(place) {
  /** @type {Point} */
  const point = [place?.x ?? place?.[0], place?.y ?? place?.[1]];
  return point.every(Number.isFinite) ? point : fail(`${JSON.stringify(place)} is no place: give x and y, or a layer`);
}

/** @type {(settings: Pick<Show, 'data' | 'orientation' | 'places'>, host: Stage['host']) => Stage} */
export function stageOf({ data, orientation, places }, host) {
  const { layers } = data;
  const size = find(data.stage, orientation, 'orientation');
  const spots = Object.fromEntries(
    Object.entries(layers).map(([layer, { depth, lineage, [orientation]: place }]) => {
      let [x, y, scale] = place;
      const placed = lineage.find((name) => own(places, name));
      if (placed) {
        const [usual, given] = [layers[placed][orientation], pointOf(places[placed])];
        x += given[0] - usual[0];
        y += given[1] - usual[1];
      }
      return [layer, { layer, depth, x, y, scale }];
    }),
  );

  /** @type {Stage['spot']} */
  function spot(place = [size.width / 2, size.height / 2]) {
    if (typeof place === 'string') return find(spots, place, 'stage layer');
    const [x, y] = pointOf(place);
    return { layer: '', depth: data.frontDepth, x, y, scale: 1 };
  }

  /** @type {Stage['point']} */
  const point = (place) => pointOf(spot(place ?? null));

  return {
    data,
    orientation,
    host,
    size,
    spots,
    spot,
    point,
    focused(layer, focus) {
      const rest = spot(layer);
      if (!focus || !layers[layer].lineage.includes('focus')) return rest;
      const [x, y] = point(focus);
      return { ...rest, x: rest.x - spots.focus.x + x, y: rest.y - spots.focus.y + y };
    },
    clip: (name) => (own(data.leftOut, name) ? fail(data.leftOut[name]) : find(data.clips, name, 'clip')),
  };
}
