// What the runtime's modules hand to one another. Times are in ticks, unless a name says otherwise.
import type * as Data from './data.js';
import type * as Public from './types.js';
import type { Art, Fill, Label, Node, Particles, Placed, Point, ShowData } from './types.js';

/** Where a layer is on the stage, as its parents have carried it. With a content, it is a node. */
export type Posed = Omit<Node, 'content'> & {
  content: any;
  /** The skeleton that it rides on, and the layer itself, as they were before any stage layer moved them. */
  ride?: () => [Posed, Posed, Data.Ride];
};
export type Spot = { layer: string; depth: number; x: number; y: number; scale: number };

export interface Stage {
  data: ShowData;
  orientation: Data.Orientation;
  host: Public.Host;
  size: { width: number; height: number };
  spots: Record<string, Spot>;
  /** With no place, the middle of the stage, in front of every layer. */
  spot(place: unknown): Spot;
  point(place: unknown): Point;
  /** A layer that hangs on `focus` goes to its phase's focus. */
  focused(layer: string, focus: unknown): Spot;
  clip(name: string): Data.Clip;
}

export interface Clock {
  /** Of each section, and then the clip's end. */
  starts: number[];
  keyTime(time: number): number;
  /** When the clip passes that key time: once, or in each pass of a loop. */
  passings(keyMs: number): number[];
}

export interface Curve {
  track: Data.Track;
  values: any[];
  /** `first` stands for a first key that has no value. */
  at(ms: number, first?: number): any;
}

export interface Channel {
  data: Data.Channel;
  rest: any;
  curves: Curve[];
  /** `first` is where a stage layer was when the clip began. */
  at(time: number, first?: number): any;
}

/** A stretch of emitting, which is a fresh emitter. */
export type Emission = { seed: number; start: number; stop: number };

export interface Emissions {
  all(): Emission[];
  /** How long a particle may outlive a stop. */
  coasting: number;
  /**
   * Returns a function that brings the emitter's content to a later time.
   * `aim` tells where its particles fly to, in its own pixels. `keyed` are the settings to follow.
   */
  follow(
    emission: Emission,
    home: Point | null,
    aim?: (time: number) => number[],
    keyed?: Channel[],
  ): (time: number) => Particles;
  /** When each particle's life ends, in order. */
  arrivals(): number[];
}

/** How a clip is played. */
export interface Playing {
  name: string;
  /** Its parameters. Samples stand in for the others. */
  given: Record<string, any>;
  seed?: number;
  fast?: boolean;
  /** By section. */
  lengths?: Record<string, number>;
  total?: number;
  loop?: boolean;
}

export interface Staging extends Playing {
  locate(stage: Stage): Spot;
  /** It goes round and round for this long, with no marks or sounds of its own. */
  repeats?: number;
  /** Scales the stage layers that it stands on, as to a symbol's cell. */
  fit?: number;
  /** Gives one copy other particles than the next. */
  salt?: string;
  /** Where the game has moved it to. */
  place?: unknown;
  hooks?: Hook[];
  isCued?: boolean;
  /** The row that plays it, while later rows can still reach it. */
  firing?: Firing;
  /** Adds to its nodes. */
  adorn?(nodes: Posed[], run: Run): Posed[];
}

export interface PlannedLayer {
  data: Data.ClipLayer;
  channels: Channel[];
  emissions?: Emissions;
  skeleton?: (time: number) => Public.Skeleton;
}

export interface Plan extends Clock {
  clip: Data.Clip;
  stage: Stage;
  seed: number;
  pace: number;
  /** The length of each section. */
  spans: number[];
  length: number;
  layers: PlannedLayer[];
  /** Marks that come at one moment come in this order. */
  marks: Map<string, () => number[]>;
  /** Of a mark, or of a time among the keys. */
  comings(moment: string | number): number[];
  /** A stored value as it is played. */
  filled(value: Data.Value): any;
  /** With each mention filled in. Amounts and numbers are `roll` of the way up from `first`. */
  worded(words: string, time: number, roll?: number, first?: number): string;
}

export interface Layer {
  data: Data.ClipLayer;
  spot: Spot;
  posed: Posed;
  /** At any time, and without disturbing what is drawn. */
  poseAt(time: number): Posed;
  add(nodes: Posed[], time: number, keyTime: number): void;
}

export interface Drawing {
  plan: Plan;
  at: Spot;
  name: string;
  layers: Layer[];
  /** From back to front. */
  nodes(time: number): Posed[];
}

/** What kept a moment from coming in its own time. */
export type Passed = '' | 'skip' | 'cut';
export type Fire = (count: number, passed: Passed, at: number) => unknown;
export type Moment = { at: number; key: string; count: number; fire: Fire };
/** A cue row on a clip's mark. */
export type Hook = { row: Data.Row; fire: Fire };
/** Something that happens at the time `next`. */
export type Due = { next: number; step(): void };
/** `entrance` is where it has brought its stage layer on. */
export type Shown = { nodes(): Posed[]; entrance?: Spot };

export interface Run extends Due, Shown, Pick<Public.Run, 'skip' | 'release' | 'stop'> {
  staging: Staging;
  plan: Plan;
  drawing: Drawing;
  isOver?: boolean;
  /** What the game is given. */
  handle: Public.Run;
  /** Its own time, which goes round if it repeats. */
  time(): number;
  age(): number;
  /** From the show's values as they are now. */
  layOut(isNew?: boolean): Plan;
  /** Ends it early, as a cue row does: the layers that it moves take their final poses. */
  cut(): void;
  end(how: Awaited<Public.Run['done']>): void;
}

/** One playing of a phase, as far as the signals tell. */
export interface Phase {
  start: number;
  end: number;
  /** When. */
  skipped?: number;
  /** Those of its signals so far. */
  options: Public.SignalOptions;
  /** Of each anchor. */
  counts: Record<string, number>;
  /** The rows that a skip has played. */
  played: Set<Data.Row>;
}

export type Firing = { row: Data.Row; phase: Phase; options: Public.SignalOptions; repeat: number };
export type StageEmitter = Firing & Shown & { stop: number };
/** `over` is by when it has died away. */
export type Sounding = { owner: any; cue: any; over: number; stop(fadeOutMs?: number): void };

export interface Poses {
  /** `layer` is the one that it is played on. */
  take(run: Run, layer: string, isNew?: boolean): void;
  forget(isForgotten: (run: Run, layer: string) => unknown): void;
  /** Works out this frame's, and moves the game's objects. */
  update(stage: Stage, objects: Record<string, any>): void;
  /** `at` is where a focus has taken a layer. */
  posed(nodes: Posed[], stage: Stage, at?: Spot): Posed[];
}

export interface Player {
  now: number;
  /** Counts runs and emitters, for their nodes' ids. */
  serial: number;
  stage: Stage;
  /** The game's switches. */
  show: Pick<Public.Show, 'fast' | 'muted' | 'effects' | 'objects' | 'destroyed'>;
  agenda: Set<Due>;
  runs: Set<Run>;
  /** They are in front of the clips of their depth. */
  emitters: Set<StageEmitter>;
  poses: Poses;
  /** Things happen one by one at their own times, however long the step. */
  update(ms: number): void;
  /** What the game has just asked for takes effect even if no update follows. */
  refresh(): void;
  play(key: string, loop: boolean, cue: { gain: number; fadeInMs?: number; fadeOutMs: number }, owner: unknown): void;
  /** By default, with their own fades. */
  hush(which: (sounding: Sounding) => unknown, fadeOutMs?: number): void;
  /** Each is given once. */
  warn(message: string): void;
}

/** The pixels at `x`, `y` of a page. `texture` is the engine's own. */
export type Pixels = {
  page: ImageBitmap | HTMLCanvasElement;
  x: number;
  y: number;
  w: number;
  h: number;
  texture?: any;
};
export type Picture = Omit<Data.Frame, 'page'> & Pixels;

export interface Asset {
  /** Differs when the files do. */
  version: string;
  /** Premultiplied. */
  pages: ImageBitmap[];
  /** Frames in the file's order, or a bitmap font's glyphs. */
  pictures: Map<string, Picture>;
  first?: Picture;
  bitmapFont?: Data.PackedArt['bitmapFont'];
  face?: FontFace;
  /** What Phaser's emitter takes for its `Texture`. */
  texture?: any;
}

/** What nodes are drawn with. */
export interface Media {
  assets: Map<string, Asset>;
  presets: ShowData['presets'];
  /** Screen pixels to one of the stage's. */
  density: number;
}

export type StillContent = Art | Label | Fill;

/** Art, a label or a fill as one rectangle of pixels. */
export interface Still {
  /** None if there is nothing to draw. It is another object whenever the pixels change. */
  pixels?: Pixels;
  /** From `x` and `y`, with the node's zoom and before its scale. */
  left: number;
  top: number;
  width: number;
  height: number;
  /** The node's place, on whole pixels when that keeps it sharp. */
  x: number;
  y: number;
}

/** Colour is left to the host, which tints by `content.color`. It returns the same object each time. */
export type Painter = (content: StillContent, placed: Placed) => Still;

/** How an engine gets Phaser's objects. */
export interface Maker {
  /** A `ParticleEmitter`. */
  emitter(x: number, y: number, texture: any, config: object): any;
  /** The `Geom` class for `rectangle`, `circle` and so on. */
  shape(name: string): new () => object;
  anims: { create(config: object): any };
}

export interface Emitter {
  /** Phaser's emitter, at the node's step and its home, with its zoom. None if the preset has gone. */
  reach(preset: Data.Preset | undefined, particles: Particles, node: Pick<Node, 'x' | 'y' | 'zoom'>): any;
  destroy(): void;
}

/** One node in an engine. */
export interface View {
  /** Not if the game has destroyed its objects. */
  suits(node: Node): unknown;
  show(node: Node, depth: number): void;
  destroy(): void;
}

/** All that differs between the hosts. */
export interface Engine {
  maker: Maker;
  /** Loads whatever else the show needs. */
  prepare?(show: ShowData): Promise<unknown>;
  /** Gives a picture asset its textures. */
  upload(asset: Asset): void;
  unload(asset: Asset): void;
  /** Screen pixels to one of the stage's. */
  zoom(): number;
  view(media: Media, node: Node): View;
  skeletons(): Promise<Skeletons>;
  destroy?(): void;
}

export interface Skeletons extends Pick<Engine, 'view'> {
  load(show: ShowData, base: URL): Promise<void>;
  /** With each rider where its bone has taken it. */
  seat(nodes: readonly Posed[]): Posed[];
  destroy(): void;
}

/** All that differs between Spine's plug-ins. What is opened has a `close`. */
export interface SpinePlugin {
  decoding?: ImageBitmapOptions;
  /** The images are premultiplied. */
  openAtlas(text: string, pages: { name: string; image: ImageBitmap }[]): any;
  /** `content` is parsed JSON, or a `.skel`'s ArrayBuffer. */
  open(content: any, atlas: any): any;
  /** It is on the stage once it is shown. */
  create(opened: any): {
    skeleton: any;
    state: any;
    show(node: Node, depth: number): void;
    isAlive(): unknown;
    destroy(): void;
  };
}
