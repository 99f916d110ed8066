// Where a layer is on the stage, as its parents have carried it. With a content, it is a node.
import { WHITE } from './numbers.js';

const RADIANS = Math.PI / 180;

/** @type {(x: number, y: number, angle: number) => number[]} */
export function turned(x, y, angle) {
  const [cos, sin] = [Math.cos(angle * RADIANS), Math.sin(angle * RADIANS)];
  return [x * cos - y * sin, x * sin + y * cos];
}

export class Posed {
  id = '';
  layer = '';
  depth = 0;
  /** @type {any} */
  content = null;
  x = 0;
  y = 0;
  zoom = 1;
  scaleX = 1;
  scaleY = 1;
  angle = 0;
  shear = 0;
  /** 0 while it is not visible. */
  alpha = 1;
  tint = WHITE;
  /** @type {import('./types.js').Node['blend']} */
  blend = '';
  /** @type {readonly import('./types.js').Stencil[]} */
  stencils = [];

  /** @type {(...parts: Partial<Posed>[]) => Posed} */
  static of(...parts) {
    return Object.assign(new Posed(), ...parts);
  }

  /** @param {Posed} parent */
  inherit(parent) {
    this.x = parent.x;
    this.y = parent.y;
    this.zoom = parent.zoom;
    this.scaleX = parent.scaleX;
    this.scaleY = parent.scaleY;
    this.angle = parent.angle;
    this.shear = parent.shear;
    this.stencils = parent.stencils;
  }

  /** @type {(x: number, y: number) => void} Goes to a point of its own pixels. */
  shift(x, y) {
    const down = y * this.scaleY;
    const across = (x * this.scaleX + this.shear * down) * this.zoom;
    if (this.angle) {
      const offset = turned(across, down * this.zoom, this.angle);
      this.x += offset[0];
      this.y += offset[1];
    } else {
      this.x += across;
      this.y += down * this.zoom;
    }
  }

  /** @type {(across: number, down: number, angle: number) => void} Scales and turns it, as a child is. */
  twist(across, down, angle) {
    if (this.shear || (angle && this.scaleX !== this.scaleY)) return this.#skew(across, down, angle);
    this.scaleX *= across;
    this.scaleY *= down;
    this.angle += angle;
  }

  /** @type {(across: number, down: number, angle: number) => void} A turned child of an unevenly scaled parent. */
  #skew(across, down, angle) {
    const [xAxis, yAxis] = [turned(across, 0, angle), turned(0, down, angle)].map(([x, y]) =>
      turned(x * this.scaleX + this.shear * y * this.scaleY, y * this.scaleY, this.angle),
    );
    this.angle = Math.atan2(xAxis[1] + 0, xAxis[0] + 0) / RADIANS;
    const [lean, height] = turned(yAxis[0], yAxis[1], -this.angle);
    this.scaleX = Math.hypot(...xAxis);
    this.scaleY = height;
    this.shear = height && lean / height;
  }

  /** @type {(point: number[]) => number[]} A point of the stage in its own pixels. Along a side with no length, 0. */
  local([x, y]) {
    const zoom = this.zoom || 1;
    const [across, down] = turned((x - this.x) / zoom, (y - this.y) / zoom, -this.angle);
    return [this.scaleX && (across - this.shear * down) / this.scaleX, this.scaleY && down / this.scaleY];
  }
}
