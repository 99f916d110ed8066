// What is being looked at. Each part of the page redraws itself on "open" (other versions) and "change" (other work).
/** @import { Item, Review, Version, Wording } from "./review_types" */
import { $ } from "review_dom.js";

/** @type {Review} */
export const review = JSON.parse($("review").textContent ?? "");

/** @param {Item} item @param {number} number */
export const versionOf = (item, number) => /** @type {Version} */ (item.versions.find((each) => each.number === number));
/** @param {Version} version */
export const nameOf = (version) => `v${version.number}` + (version.option ? ` (${version.option})` : "");
/** @param {Version} version */
export const moves = (version) => Boolean(version.mime?.startsWith("video"));
/** Files count frames from 0, and people from 1. @param {Wording} note */
export const placeOf = ({ frame, last_frame }) =>
  last_frame && last_frame > frame ? `frames ${frame + 1}–${last_frame + 1}` : `frame ${frame + 1}`;
/** @param {Wording} note @param {number} frame */
export const covers = (note, frame) => note.frame <= frame && frame <= (note.last_frame ?? note.frame);

class Desk extends EventTarget {
  item = review.items[0];
  candidate = this.item.versions[0];
  /** @type {Version | undefined} */
  other;

  /** What the candidate can be compared with. */
  get others() {
    const { companions, candidates } = this.item;
    return [...companions, ...candidates].filter((each) => each !== this.candidate.number).map((each) => versionOf(this.item, each));
  }

  /** @param {Item} item @param {number} [number] @param {number} [against] */
  open(item, number, against) {
    this.item = item;
    this.candidate = versionOf(item, item.candidates.find((each) => each === number) ?? item.candidates[item.candidates.length - 1]);
    const wanted = against ?? this.candidate.changes?.[0]?.from;
    this.other = this.others.find((each) => each.number === wanted) ?? this.others[0];
    this.tell("open");
    this.tell("change");
  }

  /** @param {"open" | "change"} news */
  tell(news) {
    this.dispatchEvent(new Event(news));
  }
}

export const desk = new Desk();
