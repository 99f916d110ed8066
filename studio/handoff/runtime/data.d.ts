// The form of show.json. Whatever does not depend on the game's calls has been worked out already.

export type Orientation = 'landscape' | 'portrait';
export type Point = [x: number, y: number];

export interface ShowData {
  kind: 'winstage-show';
  format: number;
  game: string;
  draft: boolean;
  /** Steps a second, of every emitter. */
  rate: number;
  stage: Record<Orientation, { width: number; height: number }>;
  currency: { before: string; after: string; decimals: number };
  tiers: { name: string; title: string; bets: number }[];
  /** Whether a win can be in one of `tiers`. */
  bigWins: boolean;
  layers: Record<string, StageLayer>;
  /** Of a clip that is played on no layer. */
  frontDepth: number;
  /** As in the manifest, with files relative to show.json. */
  art: Record<string, PackedArt>;
  skeletons?: Record<string, PackedSkeleton>;
  sounds: Record<string, { files: string[]; durationMs: number }>;
  presets: Record<string, Preset>;
  clips: Record<string, Clip>;
  /** The error for a clip that is not among `clips`. */
  leftOut: Record<string, string>;
  /** The rows on each anchor. Those on the marks of a row's clip are within that row. */
  cues: Record<string, Row[]>;
  symbols: { cell: number; clips: Record<string, string | null>; rows: SymbolRow[] } | null;
}

export interface StageLayer extends Record<Orientation, [x: number, y: number, scale: number]> {
  depth: number;
  /** Itself, its anchor, and so on. */
  lineage: string[];
  preset?: string;
  flyTo?: string;
}

export interface PackedArt {
  key: string;
  loader: 'image' | 'atlas' | 'multiatlas' | 'bitmapFont' | 'font';
  arguments: string[];
  images: string[];
  frames: Frame[];
  /** An outline font's file. */
  face?: string;
  /** `line` and `kerning`, which is by pair of characters, are shares of `size`. */
  bitmapFont?: { size: number; line: number; kerning: Record<string, number> };
}

/** A picture or a glyph: the `w` by `h` pixels at `x`, `y` of one of the images. */
export interface Frame {
  name: string;
  page: number;
  x: number;
  y: number;
  w: number;
  h: number;
  /** Where they lie in the untrimmed frame, whose width is a glyph's advance. */
  left: number;
  top: number;
  width: number;
  height: number;
  pivotX: number;
  pivotY: number;
  /** The point of those pixels that a particle is centred on. */
  halfWidth: number;
  halfHeight: number;
}

/** Ready for Phaser, but for its shapes and the names of its animations. */
export interface Preset {
  texture: string;
  config: Record<string, any>;
  advance: number;
  blend: string;
  anims: Record<string, any>[];
  gravityWells: Record<string, any>[];
  /** How long a particle may outlive a stop. */
  longestLifeMs: number;
}

export interface Clip {
  about: string;
  parameters: Record<
    string,
    { type: 'money' | 'number' | 'text' | 'place' | 'symbol'; sample: any; about: string; wanted: string }
  >;
  /** What a game may give a length, and what it may listen for. */
  sectionNames: Record<string, string>;
  markNames: Record<string, 1>;
  sections: { name: string; ms: number; loops: boolean }[];
  /** Sections by number: where a skip goes, which takes up the slack of another length, and which loops (or -1). */
  skipTo: number;
  elastic: number;
  looping: number;
  fast: boolean;
  /** Its length in Fast Play, in ticks. */
  halved?: number;
  /** Its legs are in ticks. */
  tiers?: { section: number; amount: string; bet: string; legs: number[]; ease: Ease };
  marks: [name: string, ms: number][];
  sounds: {
    id: string;
    key: string;
    at: number | string;
    until?: number | string;
    gain: number;
    loop: boolean;
    fadeOutMs: number;
  }[];
  /** From back to front. */
  layers: ClipLayer[];
  /** In place of `layers`, if they differ. */
  portrait?: ClipLayer[];
  draws: boolean;
  /** What it plays without, since that is not approved. */
  lacks?: string;
  warning?: string;
}

/** A constant, or `{parameter, times, plus, type}`, or `{layer}` for a stage layer's place. */
export type Value = any;
/** A family, a direction and two parameters; or a Bézier curve's family and its four numbers. */
export type Ease = number[];

export type SkeletonAnimation = { ms: number; events: Record<string, number[]> };
/** `layer` is the skeleton's number. */
export type Ride = { layer: number; seat: string; isSlot: boolean };

export interface PackedSkeleton {
  version: string;
  file: string;
  isBinary: boolean;
  atlas: string;
  images: string[];
  /** For each image: its name in the atlas, and whether it is premultiplied. */
  pages: [string, boolean][];
  animations: Record<string, SkeletonAnimation>;
  /** Their names, by their forms in small letters and with `_` between the words. */
  loosely: Record<string, string>;
  events: string[];
}

export interface ClipLayer {
  name: string;
  skeleton?: {
    key: string;
    skin: string;
    plays: { animation: string; at?: number | string; track: number; loop: boolean; speed?: number; mixMs: number }[];
    /** Those that the clip's skeletons make. */
    marks: string[];
  };
  /** It rides on a skeleton, or a layer above it does. */
  ride?: Ride;
  /** By number. */
  parent?: number;
  on?: string;
  depth?: number;
  hidden?: boolean;
  blend: '' | 'normal' | 'add' | 'multiply' | 'screen';
  /** x, y, scale, scaleX, scaleY, angle, alpha, pivotX, pivotY, flipX, flipY, tint, visible, width, height, size, color, roll. */
  rest: Value[];
  channels: Channel[];
  /** Keys move it, or a layer above it. */
  moves: boolean;
  /** No key scales it, so it is painted at its scale. */
  zooms: boolean;
  contentChanges: boolean;
  mask?: { x: number; y: number; width: Value; height: Value; frame: string; still: object };
  /** The part of its content that never changes. */
  still?: any;
  /** A text's words, or a picture's frame. */
  words?: Value;
  picture?: { asset: string; frames: string[]; rate?: number; loop: boolean };
  /** It shows `{symbol}`, and so carries the symbol's value. */
  isBody?: boolean;
  text?: { maxWidth: Value; rollFrom: Value; rollsWith?: number };
  backing?: { still: object; alpha: number; perCharacter: number; padding: number; height: number };
  solid?: { covers: boolean };
  emitter?: EmitterLayer;
  /** A stage layer, or empty for the one that the clip is played on. */
  drives?: string;
}

/** `flyTo` is a place, and `flyToOwn` another of the clip's layers. */
export type EmitterLayer = { preset: string; flies: boolean; flyTo?: Value; flyToOwn?: number };

/** One property of one layer, with all its tracks. */
export interface Channel {
  name: string;
  /** Its place in `rest`, or -1. */
  slot: number;
  type: 'number' | 'flag' | 'colour' | 'words' | 'place';
  joining: 'add' | 'multiply' | 'replace';
  limits: [number, number];
  /** For the seed of its shakes. */
  salt: string;
  /** The key of an emitter's config that it changes, or empty. */
  setting: string;
  decidesArrivals?: boolean;
  /** It has only the plain track, which is no shake. */
  keepsToKeys: boolean;
  /** Nor does that track repeat. */
  isPlain: boolean;
  rest: Value;
  tracks: Track[];
}

export interface Track {
  /** It starts afresh at each coming of this. Empty for the plain track. */
  mark: string;
  times: number[];
  values: Value[];
  /** None for a value that steps from key to key. */
  eases: Ease[];
  cycles: boolean;
  bends?: number[];
  repeat: number;
  yoyo: boolean;
  snap: number;
  shake?: { rateHz: number; wave: 'noise' | 'sine' };
  /** The rest value that the keys were made for, if this orientation has another. */
  usual?: Value;
}

export interface Row {
  id: string;
  /** The mark of the outer row's clip that it hangs on. */
  mark: string;
  /** In ticks. */
  offset: number;
  action: string;
  subject: 'sound' | 'emitter' | 'clip';
  begins: boolean;
  target: string;
  onSkip: 'cut' | 'ring_out' | 'play_once' | 'play_each';
  /** The conditions of the row and of those that it hangs on. Null for any. */
  tiers: string[] | null;
  /** The values of the signal's `atOrBelowStake` that it fires for. Absent for any. */
  atOrBelowStake?: boolean[];
  orientations: Orientation[];
  gain: number;
  fadeInMs: number;
  fadeOutMs: number;
  clip?: string;
  arguments: Record<string, unknown>;
  /** Its clip goes on until a row stops it. */
  goesOn: boolean;
  rows: Row[];
  /** A skip cuts it short. */
  cuts: boolean;
  /** It comes after the end of what it hangs on, so a skip leaves it. */
  outlasts: boolean;
  /** It ends something on a mark that a released loop may never reach. */
  isOwed: boolean;
  /** Its clip moves stage layers. */
  moves: boolean;
  /** Its target is a layer that only cue rows bring on. */
  bringsOn: boolean;
  /** What its signal must give, each with the error if it does not. */
  needs: ['amount' | 'bet', string][];
  /** Why it is left out. */
  warning?: string;
}

/** A later one overrides an earlier. */
export interface SymbolRow {
  symbol: string;
  multiplier?: number;
  prize?: number;
  jackpot?: string;
  orMore: boolean;
  frame: string;
  clips: Record<string, string | null>;
}
