// Where a layer is on the stage, as its parents have carried it. With a content, it is a node.
import { RADIANS, WHITE, cos, sin } from './numbers.js';

/** @import { Posed } from './inner.js' */

/** @type {(x: number, y: number, angle: number) => number[]} */
export function turned(x, y, angle) {
  angle *= RADIANS;
  return [x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)];
}

/** @type {(...parts: object[]) => Posed} Its alpha is 0 while it is not visible. */
export const posedOf = (...parts) =>
  Object.assign(
    // prettier-ignore
    {
      id: '', layer: '', depth: 0, content: null, alpha: 1, tint: WHITE, blend: '',
      x: 0, y: 0, zoom: 1, scaleX: 1, scaleY: 1, angle: 0, shear: 0, stencils: [],
    },
    ...parts,
  );

/** @type {(posed: Posed, parent: Posed) => void} */
export function inherit(posed, parent) {
  posed.x = parent.x;
  posed.y = parent.y;
  posed.zoom = parent.zoom;
  posed.scaleX = parent.scaleX;
  posed.scaleY = parent.scaleY;
  posed.angle = parent.angle;
  posed.shear = parent.shear;
  posed.stencils = parent.stencils;
}

/** @type {(posed: Posed, x: number, y: number) => void} Goes to a point of its own pixels. */
export function shift(posed, x, y) {
  y *= posed.scaleY;
  x = (x * posed.scaleX + posed.shear * y) * posed.zoom;
  y *= posed.zoom;
  if (posed.angle) [x, y] = turned(x, y, posed.angle);
  posed.x += x;
  posed.y += y;
}

/** @type {(posed: Posed, across: number, down: number, angle: number) => void} Scales and turns it, as a child is. */
export function twist(posed, across, down, angle) {
  if (posed.shear || (angle && posed.scaleX !== posed.scaleY)) return skew(posed, across, down, angle);
  posed.scaleX *= across;
  posed.scaleY *= down;
  posed.angle += angle;
}

/** @type {typeof twist} A turned child of an unevenly scaled parent. */
function skew(posed, across, down, angle) {
  const [xAxis, yAxis] = [turned(across, 0, angle), turned(0, down, angle)].map(([x, y]) =>
    turned(x * posed.scaleX + posed.shear * y * posed.scaleY, y * posed.scaleY, posed.angle),
  );
  posed.angle = Math.atan2(xAxis[1] + 0, xAxis[0] + 0) / RADIANS;
  const [lean, height] = turned(yAxis[0], yAxis[1], -posed.angle);
  posed.scaleX = Math.hypot(...xAxis);
  posed.scaleY = height;
  posed.shear = height && lean / height;
}

/**
 * A point of the stage in its own pixels. Along a side with no length, 0.
 * @type {(posed: Posed, point: number[]) => number[]}
 */
export function local(posed, [x, y]) {
  const zoom = posed.zoom || 1;
  const [across, down] = turned((x - posed.x) / zoom, (y - posed.y) / zoom, -posed.angle);
  return [posed.scaleX && (across - posed.shear * down) / posed.scaleX, posed.scaleY && down / posed.scaleY];
}
