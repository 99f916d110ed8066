// What sending.py writes into the page, and what the page keeps in the browser.

export type Verdict = "approved" | "changes-requested";
export type Role = "real game" | "evidence" | "approved" | "disputed" | "sent back" | "candidate" | "earlier";
/** Where a value is, and how it changed. */
export type Change = [string, string];

export interface Identity {
  sha256: string;
  added_at: string;
}

export interface Version extends Identity {
  number: number;
  option: string;
  played: string;
  role: Role;
  url?: string;
  problem?: string;
  mime?: string;
  /** When each frame starts, and then when the last one ends, in seconds. */
  edges?: number[];
  changes?: { from: number; lines: Change[] }[];
  since?: Change[];
}

export interface Stroke {
  points: [number, number][];
  color: string;
}

export interface Wording {
  text: string;
  frame: number;
  last_frame: number | null;
  strokes: Stroke[];
}

export interface Decision {
  id: string;
  version: number;
  by: string;
  at: string;
  verdict: Verdict;
  comment: string;
  /** Whether it is a request for changes that nobody has overruled. */
  objects: boolean;
}

/** The reviewer's own have no `by`. */
export interface Note extends Wording {
  id: string;
  version: number;
  by?: string;
}

export interface Item {
  id: string;
  title: string;
  proves: string;
  versions: Version[];
  candidates: number[];
  companions: number[];
  decisions: Decision[];
  notes: Note[];
  /** The ids of the remarks that the project has, and of those that it knows to be withdrawn. */
  recorded: string[];
  withdrawn: string[];
}

export interface Review {
  game: string;
  code: string;
  items: Item[];
}

export interface Remark {
  id: string;
  at: string;
  /** Once it is in a file, it can only be withdrawn. */
  saved: boolean;
}

/** A comment, with or without a decision. */
export interface Word extends Remark {
  text: string;
  verdict: Verdict | null;
  seen: string[];
  offered: Identity[];
}

export interface Draft extends Wording {
  replaces: string | null;
}

/** The reviewer's work on one version. */
export interface Work {
  notes: (Remark & Wording)[];
  words: Word[];
  withdrawals: (Remark & { of: string })[];
  draft: Draft | null;
}

export interface Showing {
  video: HTMLVideoElement;
  edges: number[];
}
