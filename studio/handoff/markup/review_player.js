const $ = (id) => document.getElementById(id);

// Words only ever enter the page as text.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const addresses = new Map();
function addressOf({ sha256, mime }) {
  if (!addresses.has(sha256)) {
    const text = atob($(`media-${sha256}`).textContent), bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    addresses.set(sha256, URL.createObjectURL(new Blob([bytes], { type: mime })));
  }
  return addresses.get(sha256);
}

function screenOf(version) {
  if (version.problem) return element("p", { className: "aside" }, version.problem);
  if (version.url) return element("a", { href: version.url, target: "_blank", rel: "noreferrer" }, version.url);
  if (version.mime.startsWith("image")) return element("img", { src: addressOf(version), alt: "Storyboard" });
  const video = element("video", { src: addressOf(version), playsInline: true, preload: "auto" });
  video.onerror = () => video.after(element("p", {}, "This browser cannot play it. Try Chrome, Edge or Firefox."));
  return video;
}

// Two versions in step. Frames are the candidate's, and go on with the other's where that is longer.
const player = {
  clips: [], edges: [0, 1], frame: 0, playing: false, onMove() {},

  load(candidate, clips) {
    for (const { video } of this.clips) video.pause();
    this.clips = clips.toSorted((a, b) => b.edges.at(-1) - a.edges.at(-1));
    const own = candidate.mime?.startsWith("video") ? candidate.edges : [0];
    this.edges = [...own, ...(this.clips[0]?.edges ?? [1]).filter((time) => time > own.at(-1) + 0.001)];
    this.playing = false;
    this.seek(0);
  },

  get last() {
    return this.edges.length - 2;
  },

  // The middle of a frame is clear of the rounding at its edges.
  seek(frame) {
    this.frame = Math.min(Math.max(frame, 0), this.last);
    const time = (this.edges[this.frame] + this.edges[this.frame + 1]) / 2;
    for (const { video, edges } of this.clips) {
      video.currentTime = Math.min(time, (edges.at(-2) + edges.at(-1)) / 2);
      if (this.playing && time < edges.at(-1)) video.play().catch(() => {});
      else video.pause();
    }
    this.onMove();
  },

  pause(frame = this.frame) {
    this.playing = false;
    this.seek(frame);
  },

  toggle() {
    if (this.playing || !this.clips.length) return this.pause();
    this.playing = true;
    this.seek(this.frame === this.last ? 0 : this.frame);
    cancelAnimationFrame(this.request);
    this.follow();
  },

  follow() {
    if (!this.playing) return;
    this.request = requestAnimationFrame(() => this.follow());
    const [{ video: lead }, other] = this.clips, time = lead.currentTime;
    if (lead.ended) return $("loop").checked ? this.seek(0) : this.pause(this.last);
    this.frame = Math.min(this.edges.findLastIndex((edge) => edge <= time), this.last);
    if (other) {
      // A seek would stutter, so the follower hurries or dawdles.
      const behind = Math.min(Math.max(time - other.video.currentTime, -0.25), 0.25);
      other.video.playbackRate = lead.playbackRate * (Math.abs(behind) > 0.02 ? 1 + 2 * behind : 1);
    }
    this.onMove();
  },
};
