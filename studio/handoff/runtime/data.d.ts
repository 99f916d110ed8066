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
  /** As in the manifest, with files relative to show.json. */
  art: Record<string, PackedArt>;
  sounds: Record<string, { files: string[]; durationMs: number }>;
  presets: Record<string, Preset>;
  clips: Record<string, Clip>;
  /** Why a clip is not among `clips`. */
  leftOut: Record<string, string>;
  /** The rows on each anchor. Those on the marks of a row's clip are within that row. */
  cues: Record<string, Row[]>;
  symbols: { cell: number; clips: Record<string, string | null>; rows: SymbolRow[] } | null;
}

export interface StageLayer extends Record<Orientation, [x: number, y: number, scale: number]> {
  depth: number;
  /** Itself, its anchor, and so on. */
  lineage: string[];
  /** Only cue rows bring it on. */
  cued: boolean;
  preset?: string;
  flyTo?: string;
}

export interface PackedArt {
  key: string;
  loader: 'image' | 'atlas' | 'multiatlas' | 'bitmapFont' | 'font';
  arguments: string[];
  images: string[];
}

/** Its parts are spelled as in a preset's file. */
export interface Preset {
  texture: string;
  config: Record<string, any>;
  anims: Record<string, any>[];
  gravityWells: Record<string, any>[];
  /** How long a particle may outlive a stop. */
  longestLifeMs: number;
}

export interface Clip {
  about: string;
  parameters: Record<string, { type: 'money' | 'number' | 'text' | 'place' | 'symbol'; sample: any; about: string }>;
  sections: { name: string; ms: number; loops: boolean }[];
  /** Sections by number: where a skip goes, and which takes up the slack of another length. */
  skipTo: number;
  elastic: number;
  fast: boolean;
  tiers?: { section: string; amount: string; bet: string; legsMs: number[]; ease: Ease };
  marks: [name: string, ms: number][];
  sounds: {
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
  moves: boolean;
  /** What it plays without, since that is not approved. */
  lacks?: string;
}

/** A constant, or `{parameter, times, plus, type}`, or `{layer}` for a stage layer's place. */
export type Value = any;
/** A family, a direction and two parameters; or a Bézier curve's family and its four numbers. */
export type Ease = number[];

export interface ClipLayer {
  name: string;
  /** By number. */
  parent?: number;
  on?: string;
  depth?: number;
  hidden?: boolean;
  blend: '' | 'normal' | 'add' | 'multiply' | 'screen';
  /** x, y, scale, scaleX, scaleY, angle, alpha, pivotX, pivotY, flipX, flipY, tint, visible, width, height, size, color, roll. */
  rest: Value[];
  channels: Channel[];
  mask?: { x: number; y: number; width: Value; height: Value; asset?: string; frame: string; fit: any };
  picture?: Picture;
  text?: {
    words: Value;
    font: string;
    bold: boolean;
    maxWidth: Value;
    rollFrom: Value;
    rollsWith?: number;
    backing?: Backing;
  };
  solid?: { covers: boolean; radius: number };
  /** `flyTo` is a place, and `flyToOwn` another of these layers. */
  emitter?: { preset: string; flies: boolean; flyTo?: Value; flyToOwn?: number };
  /** A stage layer, or empty for the one that the clip is played on. */
  drives?: string;
}

export interface Picture {
  asset: string;
  frame: Value;
  frames: string[];
  rate?: number;
  loop: boolean;
  fit: 'contain' | 'cover' | 'stretch';
  border: number;
  blur: number;
  /** It shows `{symbol}`, and so carries the symbol's value. */
  isBody: boolean;
}

export interface Backing {
  color: number;
  alpha: number;
  perCharacter: number;
  padding: number;
  height: number;
}

/** One property of one layer, with all its tracks. */
export interface Channel {
  name: string;
  /** Its place in `rest`, or -1. */
  slot: number;
  type: 'number' | 'flag' | 'colour' | 'words' | 'place';
  joining: 'add' | 'multiply' | 'replace';
  limits: [number, number];
  rest: Value;
  tracks: Track[];
}

export interface Track {
  /** It starts afresh at each coming of this. Empty for the plain track. */
  mark: string;
  times: number[];
  values: Value[];
  eases: Ease[];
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
  mark?: string;
  offsetMs: number;
  action: string;
  subject: 'sound' | 'emitter' | 'clip';
  begins: boolean;
  target: string;
  onSkip: 'cut' | 'ring_out' | 'play_once' | 'play_each';
  /** The conditions of the row and of those that it hangs on. Null for any. */
  tiers: string[] | null;
  orientations: Orientation[];
  gain: number;
  fadeInMs: number;
  fadeOutMs: number;
  clip?: string;
  arguments: Record<string, unknown>;
  /** Its clip goes on until a row stops it. */
  goesOn: boolean;
  rows: Row[];
  /** What it would have played, were that approved. */
  lacks?: string;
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
