// The pictures, the choice between them, and the transport.
/** @import { Role, Version } from "./review_types" */
import { desk, moves, nameOf } from "review_desk.js";
import { $, aside, badge, buttonsIn, element, field, press } from "review_dom.js";
import { player } from "review_player.js";

/** @type {Record<Role, [string, string]>} */
const ROLES = {
  "real game": ["evidence", "Recording of the real game"],
  evidence: ["evidence", "From outside the studio"],
  approved: ["good", "Last approved"],
  disputed: ["bad", "Disputed"],
  "sent back": ["bad", "Sent back"],
  candidate: ["open", "Candidate"],
  earlier: ["", "Earlier"],
};
export const narrow = matchMedia("(max-width: 700px)");
/** @type {Map<string, string>} */
const addresses = new Map();
let mode = narrow.matches ? "candidate" : "both";

/** @param {Version} version */
function addressOf({ sha256, mime }) {
  if (!addresses.has(sha256)) {
    const text = atob($(`media-${sha256}`).textContent ?? ""), bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    addresses.set(sha256, URL.createObjectURL(new Blob([bytes], { type: mime })));
  }
  return addresses.get(sha256);
}

/** A picture's box has just its shape, so that a drawing lies on it exactly. @param {Version} version */
function screenOf(version) {
  if (version.problem) return aside(version.problem);
  if (version.url) return element("a", { href: version.url, target: "_blank", rel: "noreferrer" }, version.url);
  const src = addressOf(version), picture = element("div", { className: "picture" });
  const shape = (/** @type {number} */ ratio) => picture.style.setProperty("--ratio", String(ratio));
  if (moves(version)) {
    const video = element("video", { src, playsInline: true, preload: "auto" });
    video.onloadedmetadata = () => shape(video.videoWidth / video.videoHeight);
    video.onerror = () => picture.replaceWith(aside("This browser cannot play it. Try Chrome, Edge or Firefox."));
    picture.append(video);
  } else {
    const image = element("img", { src, alt: "Storyboard", draggable: false });
    image.onload = () => shape(image.naturalWidth / image.naturalHeight);
    picture.append(image);
  }
  picture.append(element("canvas"));
  return picture;
}

/** @param {Version} version */
function figureOf(version) {
  const approval = desk.item.decisions.findLast((each) => each.version === version.number && each.verdict === "approved");
  const by = version.role === "approved" && approval ? `, by ${approval.by} on ${approval.at.slice(0, 10)}` : "";
  const caption = element("figcaption", {}, badge(...ROLES[version.role]), ` ${nameOf(version)}${by}`);
  const id = version === desk.candidate ? "candidate" : "other";
  return element("figure", { id }, caption, element("div", { className: "view" }, screenOf(version)));
}

function open() {
  const { item, candidate, other, others } = desk, versions = other ? [other, candidate] : [candidate];
  const figures = versions.map(figureOf);
  $("screens").replaceChildren(...figures);
  $("title").replaceChildren(`${item.title} `, element("span", {}, item.id));
  $("proves").textContent = item.proves;
  $("played").textContent = candidate.played && `Played: ${candidate.played}`;
  const label = (/** @type {Version} */ each) => `${nameOf(each)}: ${ROLES[each.role][1].toLowerCase()}`;
  $("against").replaceChildren(...others.map((each) => new Option(label(each), String(each.number), false, each === other)));
  $("against").hidden = others.length < 2;
  $("modes").hidden = !other;
  const [before, , after] = buttonsIn("modes");
  before.textContent = other ? `v${other.number}` : "";
  after.textContent = `v${candidate.number}`;
  const showings = figures.flatMap((figure, index) => {
    const video = figure.querySelector("video"), { edges } = versions[index];
    return video && edges ? [{ video, edges }] : [];
  });
  $("track").hidden = $("transport").hidden = !showings.length;
  player.load(candidate, showings);
  show(mode);
}

/** @param {string} wanted */
export function show(wanted) {
  mode = wanted;
  for (const button of buttonsIn("modes")) press(button, button.value === mode);
  const heard = desk.other && mode === "other" ? "other" : "candidate";
  for (const figure of $("screens").querySelectorAll("figure")) {
    figure.hidden = Boolean(desk.other) && mode !== "both" && mode !== figure.id;
    const video = figure.querySelector("video");
    if (video) Object.assign(video, { muted: figure.id !== heard || !field("sound").checked, playbackRate: +field("speed").value });
  }
}

export const flip = () => show(mode === "candidate" ? "other" : "candidate");

/** Brings one of a version's frames into view, if the page has that version. @param {Version} version @param {number} frame */
export function reveal(version, frame) {
  const { item, candidate, other } = desk;
  if (version !== candidate && item.candidates.includes(version.number)) desk.open(item, version.number);
  else if (version !== candidate && version !== other) desk.open(item, candidate.number, version.number);
  if (mode !== "both") show(version === desk.candidate ? "candidate" : "other");
  player.pause(player.frameFor(version, frame));
}

desk.addEventListener("open", open);
player.addEventListener("move", () => {
  Object.assign($("scrub"), { max: player.last, value: player.frame });
  const past = moves(desk.candidate) && player.frame > player.frameOf(desk.candidate) ? " · the candidate has ended" : "";
  $("frame").textContent = `${player.frame + 1} of ${player.last + 1}`;
  $("time").textContent = ` · ${player.edges[player.frame].toFixed(3)} s${past}`;
  const action = player.playing ? "Pause" : "Play";
  if ($("play").textContent !== action) $("play").textContent = action;
});
$("play").onclick = () => player.toggle();
$("back").onclick = () => player.pause(player.frame - 1);
$("forward").onclick = () => player.pause(player.frame + 1);
$("scrub").oninput = () => player.pause(field("scrub").valueAsNumber);
$("loop").onchange = () => (player.loops = field("loop").checked);
$("speed").onchange = $("sound").onchange = () => show(mode);
$("against").onchange = () => {
  const { frame } = player;
  desk.open(desk.item, desk.candidate.number, +field("against").value);
  if (mode === "candidate") show("other");
  player.pause(frame);
};
for (const button of buttonsIn("modes")) button.onclick = () => show(button.value);
