// What a game sees of the runtime, and what passes between the core and a host.
import type { Orientation, Point, ShowData } from './data.js';
import type { Anchor, Clips, Layer, State } from './game.js';

export type { Orientation, Point, Preset, ShowData } from './data.js';

/** A point of the stage, or a stage layer's name. */
export type Place = Layer | Readonly<Point> | { readonly x: number; readonly y: number };

export interface Show {
  /** The contents of `show.json`. */
  readonly data: ShowData;
  readonly destroyed: boolean;
  orientation: Orientation;
  /** Fast Play, for whatever starts from now on. */
  fast: boolean;
  muted: boolean;
  /** False removes particles and sounds. */
  effects: boolean;
  /** Where the game has these stage layers, if not where the studio does. Assign it anew to change it. */
  places: Places;
  /** The game's own objects, by the stage layer that each stands for. Clips that drive a layer move them. */
  objects: Objects;
  /** Moves everything on and draws it. The show has no clock of its own. */
  update(ms: number): void;
  play<Name extends keyof Clips & string>(
    clip: Name,
    ...given: object extends Clips[Name]['parameters']
      ? [parameters?: Clips[Name]['parameters'], options?: PlayOptions<Clips[Name]['sections']>]
      : [parameters: Clips[Name]['parameters'], options?: PlayOptions<Clips[Name]['sections']>]
  ): Run<Clips[Name]['marks']>;
  /** Plays a slot symbol's clip for a state, with its value on top. `idle` and `spin` go on until stopped. */
  symbol(symbol: string, state: State, options?: SymbolOptions): Run;
  /** Fires the cue rows on an anchor, such as `reel_stop.reel_land`. */
  signal(anchor: Anchor, options?: SignalOptions): void;
  /** The player's skip: of every clip that the game plays, and of cue rows as their `on_skip` says. */
  skip(): void;
  /** For a new round: the stage layers that clips have left elsewhere go back to their places. */
  rest(): void;
  /**
   * Swaps in new values, while runs go on at their own times. If it fails, the old ones stay.
   * `data` is the contents of `url`, for a caller that has them already.
   */
  reload(url?: string | URL, data?: ShowData): Promise<void>;
  destroy(): void;
}

export interface Run<Mark extends string = string> {
  /** Never rejects. */
  readonly done: Promise<'ended' | 'skipped' | 'stopped'>;
  /** Its length, which is `Infinity` while a section has no end. */
  readonly ms: number;
  /** `*` hears every mark. One that a skip passes over comes at the skip, with `skipped` set. */
  on(mark: Mark | '*', listener: Listener<Mark>): this;
  off(mark: Mark | '*', listener: Listener<Mark>): this;
  /** Goes to the clip's section for skips, or else to its end. */
  skip(): void;
  /** Ends the section that has no end, and plays the rest. */
  release(): void;
  /** Takes it all away at once, with its sounds. */
  stop(): void;
  /** Carries it to another place. */
  move(place: Place): void;
}

export type Listener<Mark extends string = string> = (event: { mark: Mark; skipped: boolean }) => void;
export type Places = { readonly [Name in Layer]?: Exclude<Place, string> };
/** A Phaser or Pixi object whose `x` and `y` are the stage's pixels, or a function that is told the pose. */
export type Objects = { [Name in Layer]?: { x: number; y: number } | ((pose: Pose) => void) };
/** How far a stage layer is from rest. */
export type Pose = { x: number; y: number; scale: number; angle: number; alpha: number };

export interface ShowOptions extends Partial<
  Pick<Show, 'orientation' | 'fast' | 'muted' | 'effects' | 'places' | 'objects'>
> {
  /** In place of the built-in player, which then loads nothing. */
  sound?: SoundPlayer;
  /** In Pixi, for a show with skeletons: all that `@esotericsoftware/spine-pixi-v8` exports. */
  spine?: object;
}

export interface PlayOptions<Section extends string = string> {
  seed?: number;
  /** The middle of the stage, in front of every layer, if there is none. */
  place?: Place;
  /** In milliseconds. `Infinity` lasts until `release()` or a skip. */
  lengths?: { [Name in Section]?: number };
  /** The whole clip's length. One section takes up the slack, as in a phase of the studio. */
  ms?: number;
  /** Its looping section goes on until `release()` or a skip. */
  loop?: boolean;
}

export interface SymbolOptions extends Pick<PlayOptions, 'seed' | 'place' | 'ms'> {
  /** The cell's height (150) and width (its height). */
  size?: number;
  width?: number;
  multiplier?: number;
  /** In minor units. A prize needs the bet, if the symbol table has rows for prizes. */
  prize?: number;
  bet?: number;
  jackpot?: string;
}

export interface SignalOptions {
  /** The phase's focus, such as the reel that has landed. Layers that are anchored on `focus` go there. */
  place?: Place;
  /** Of the win, in minor units, for the rows' clips and their conditions. */
  amount?: number;
  bet?: number;
  /** In place of the one that `amount` and `bet` give. */
  tier?: string;
  /** Whether the round's return so far, with the win being shown, is no more than its total stake. */
  atOrBelowStake?: boolean;
  /** The anchor comes this much later. Rows with a negative offset need such notice to start early. */
  inMs?: number;
  seed?: number;
  /** The phase's path, such as `free_spin[3]/reel_stop`, to get the very particles of a capture. */
  path?: string;
}

export interface SoundPlayer {
  /** `lateMs` is how long ago it was due. */
  play(key: string, how: { gain: number; loop: boolean; fadeInMs: number; lateMs: number }): Voice | void;
  load?(show: ShowData, base: URL): Promise<void>;
  destroy?(): void;
}

export interface Voice {
  stop(fadeOutMs: number): void;
}

export interface Host {
  /** Art and fonts. It rejects with an error that names the file. Called again, it loads what has changed. */
  load(show: ShowData, base: URL): Promise<void>;
  /** In drawing order. The core reuses node objects, but never changes a content other than particles. */
  draw(nodes: readonly Node[]): void;
  /**
   * From a trial emitter with no death zones and no sorting: how many particles have come to the end of
   * their lives by each step, from 0 until `particles.step` or until the last has.
   */
  arrivals(particles: Particles): number[];
  /** Leaves no object, listener, animation or texture of its own. */
  destroy(): void;
}

/** Scaled, sheared, turned by degrees and moved, in that order, in the stage's pixels. */
export interface Placed {
  x: number;
  y: number;
  /** The part of the scale that seldom changes. */
  zoom: number;
  scaleX: number;
  scaleY: number;
  angle: number;
  shear: number;
}

export interface Node extends Placed {
  /** The same from frame to frame, and unique among runs. */
  id: string;
  /** The stage layer that it belongs to, or empty. */
  layer: string;
  depth: number;
  content: Art | Label | Fill | Particles | Skeleton;
  alpha: number;
  tint: number;
  /** Empty for normal, or for an emitter's own, which `normal` replaces. */
  blend: '' | 'normal' | 'add' | 'multiply' | 'screen';
  stencils: readonly Stencil[];
}

export interface Stencil extends Placed {
  shape: Art | Fill;
}

export interface Art {
  kind: 'art';
  key: string;
  width: number;
  height: number;
  frame: string;
  fit: 'contain' | 'cover' | 'stretch';
  border: number;
  blur: number;
}

export interface Label {
  kind: 'label';
  text: string;
  size: number;
  color: number;
  bold: boolean;
  /** Empty for the art `label_font`, or with none for `Roboto` or `Roboto Bold`. */
  font: string;
  maxWidth: number;
}

export interface Fill {
  kind: 'fill';
  width: number;
  height: number;
  color: number;
  radius: number;
}

/** An animation that takes over a track. Its `start` and `mix` are in ticks. */
export type Stint = { start: number; track: number; animation: string; loop: boolean; speed: number; mix: number };

export interface Skeleton {
  kind: 'skeleton';
  key: string;
  skin: string;
  /** In ticks. */
  time: number;
  /** Those that have started, in order. */
  stints: Stint[];
}

export interface Particles {
  kind: 'particles';
  preset: string;
  seed: number;
  rate: number;
  stopStep: number | null;
  step: number;
  /** Where it is simulated, if that is not the node's place. */
  home: Point | null;
  /** In order of step, as far as `step` at least. It only grows. */
  changes: readonly Change[];
}

export interface Change {
  step: number;
  key: string;
  value: number;
}
