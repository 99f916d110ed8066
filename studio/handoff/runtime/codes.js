// Numbers that stand for things in show.json and in Phaser. A bundler writes them in where they are used.

// The families and directions of eases, as in `studio/base/easing.py`.
export const QUAD = 0;
export const SINE = 4;
export const EXPO = 5;
export const CIRC = 6;
export const ELASTIC = 7;
export const BACK = 8;
export const BOUNCE = 9;
export const LINEAR = 10;
export const STEPPED = 11;
export const HOLD = 12;
export const IN = 0;
export const OUT = 1;

// A layer's numbers, in the order of its `rest`.
export const X = 0;
export const Y = 1;
export const SCALE = 2;
export const SCALE_X = 3;
export const SCALE_Y = 4;
export const ANGLE = 5;
export const ALPHA = 6;
export const PIVOT_X = 7;
export const PIVOT_Y = 8;
export const FLIP_X = 9;
export const FLIP_Y = 10;
export const TINT = 11;
export const VISIBLE = 12;
/** From here on are its content's: width, height, size, color and roll. */
export const CONTENT = 13;

// The `method` of an emitter's `EmitterOp`.
export const FIXED = 1;
export const LIST = 2;
export const EASED = 5;
export const CURVE = 9;
