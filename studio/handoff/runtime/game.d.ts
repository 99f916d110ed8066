// A pack has its own game's names in place of this file.
export interface Clips {
  [clip: string]: { parameters: Record<string, unknown>; marks: string; sections: string };
}
export type Layer = string;
export type State = string;
export type Anchor = string;
