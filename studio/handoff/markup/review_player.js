// Two versions in step. Frames are the candidate's, and go on with the other's where that is longer.
/** @import { Showing, Version } from "./review_types" */
import { moves } from "review_desk.js";

/** @param {number[]} edges */
const endOf = (edges) => edges[edges.length - 1];
/** The middle of a frame is clear of the rounding at its edges. @param {number[]} edges @param {number} frame */
const middleOf = (edges, frame) => (edges[frame] + edges[frame + 1]) / 2;
/** @param {number[]} edges @param {number} time */
const frameAt = (edges, time) => Math.min(edges.findLastIndex((edge) => edge <= time), edges.length - 2);

/** It tells of each "move". */
class Player extends EventTarget {
  /** @type {Showing[]} The longest first. */
  showings = [];
  edges = [0, 1];
  frame = 0;
  playing = false;
  loops = true;
  request = 0;

  /** @param {Version} candidate @param {Showing[]} showings */
  load(candidate, showings) {
    for (const { video } of this.showings) video.pause();
    this.showings = showings.toSorted((a, b) => endOf(b.edges) - endOf(a.edges));
    const own = (moves(candidate) && candidate.edges) || [0];
    this.edges = [...own, ...(this.showings[0]?.edges ?? [1]).filter((time) => time > endOf(own) + 0.001)];
    this.pause(0);
  }

  get last() {
    return this.edges.length - 2;
  }

  /** Which of its own frames a version shows now. @param {Version} version */
  frameOf(version) {
    return moves(version) && version.edges ? frameAt(version.edges, middleOf(this.edges, this.frame)) : 0;
  }

  /** The player's frame for one of a version's, which may have another rate. @param {Version} version @param {number} frame */
  frameFor(version, frame) {
    const { edges } = version;
    return moves(version) && edges ? frameAt(this.edges, middleOf(edges, Math.min(frame, edges.length - 2))) : 0;
  }

  /** @param {number} frame */
  seek(frame) {
    this.frame = Math.min(Math.max(frame, 0), this.last);
    const time = middleOf(this.edges, this.frame);
    for (const { video, edges } of this.showings) {
      video.currentTime = Math.min(time, middleOf(edges, edges.length - 2));
      if (this.playing && time < endOf(edges)) video.play().catch(() => {});
      else video.pause();
    }
    this.dispatchEvent(new Event("move"));
  }

  pause(frame = this.frame) {
    this.playing = false;
    this.seek(frame);
  }

  toggle() {
    if (this.playing || !this.showings.length) return this.pause();
    this.playing = true;
    this.seek(this.frame === this.last ? 0 : this.frame);
    cancelAnimationFrame(this.request);
    this.follow();
  }

  follow() {
    if (!this.playing) return;
    this.request = requestAnimationFrame(() => this.follow());
    const [{ video: lead }, other] = this.showings, time = lead.currentTime;
    if (lead.ended) return this.loops ? this.seek(0) : this.pause(this.last);
    this.frame = frameAt(this.edges, time);
    if (other) {
      // A seek would stutter, so the follower hurries or dawdles.
      const behind = Math.min(Math.max(time - other.video.currentTime, -0.25), 0.25);
      other.video.playbackRate = lead.playbackRate * (Math.abs(behind) > 0.02 ? 1 + 2 * behind : 1);
    }
    this.dispatchEvent(new Event("move"));
  }
}

export const player = new Player();
