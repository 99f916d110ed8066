// The list of notes, their marks on the scrub bar, and the note that is being written.
/** @import { Draft, Note, Wording } from "./review_types" */
import { desk, moves, placeOf, versionOf } from "review_desk.js";
import { $, aside, buttonsIn, element, field, fill, link } from "review_dom.js";
import { player } from "review_player.js";
import { reveal } from "review_screens.js";
import { keepDraft, removeNote, saysSomething, setDraft, workOn } from "review_work.js";

/** In frame order, less the one that is being edited. @type {Note[]} */
export let notes = [];
/** @type {Draft | null} */
export let draft = null;

/** A draft is pinned to the frame that is on screen at its first letter or line. @param {Partial<Wording>} changed */
export function write(changed) {
  const begun = draft ?? { text: "", frame: player.frameOf(desk.candidate), last_frame: null, strokes: [], replaces: null };
  const next = { ...begun, ...changed };
  setDraft(desk.candidate, next.text || next.strokes.length || next.replaces || next.last_frame ? next : null);
  $("writing").scrollIntoView({ block: "nearest" });
}

/** @param {Note} note */
function edit({ id, version, text, frame, last_frame, strokes }) {
  reveal(versionOf(desk.item, version), frame);
  keepDraft(desk.candidate);
  setDraft(desk.candidate, { text, frame, last_frame, strokes, replaces: id });
  $("draft").focus();
}

/** @param {Note} note */
function cardOf(note) {
  const version = versionOf(desk.item, note.version);
  const where = `v${note.version}` + (version.mime?.startsWith("image") ? "" : `, ${placeOf(note)}`);
  const head = element("div", { className: "head" }, version.mime ? link(where, () => reveal(version, note.frame)) : where);
  head.append(element("span", { className: "by" }, note.by ?? "You"));
  if (!note.by && desk.item.candidates.includes(note.version)) head.append(link("Edit", () => edit(note)));
  if (!note.by) head.append(link("Remove", () => removeNote(version, note.id)));
  const drawn = note.strokes.length ? [element("i", {}, note.text ? " (with a drawing)" : "A drawing")] : [];
  return element("div", { className: "note card" }, head, element("p", { className: "said" }, note.text, ...drawn));
}

/** @param {Wording} note */
function markOf(note) {
  const mark = element("i", { className: note === draft ? "draft" : "" }), share = 100 / Math.max(player.last, 1);
  mark.style.left = `${note.frame * share}%`;
  mark.style.width = `${((note.last_frame ?? note.frame) - note.frame) * share}%`;
  return mark;
}

function showNotes() {
  const { item, candidate } = desk;
  draft = workOn(item, candidate).draft;
  const own = item.versions.flatMap((each) => workOn(item, each).notes.map((note) => ({ ...note, version: each.number })));
  const rank = (/** @type {Note} */ note) => (note.version === candidate.number ? 0 : note.version);
  notes = [...item.notes, ...own].filter((note) => note.id !== draft?.replaces);
  notes.sort((a, b) => rank(a) - rank(b) || a.frame - b.frame);
  $("notes").replaceChildren(...(notes.length ? notes.map(cardOf) : [aside("None yet.")]));
  $("marks").replaceChildren(...[...notes.filter((note) => !rank(note)), ...(draft ? [draft] : [])].map(markOf));
  fill("draft", draft?.text ?? "");
  $("draft").setAttribute("placeholder", moves(candidate) ? "Pause on a frame, and write a note" : "Write a note");
  showPlace();
}

function showPlace() {
  const here = player.frameOf(desk.candidate);
  const place = placeOf(draft ?? { text: "", frame: here, last_frame: null, strokes: [] });
  $("add").textContent = `${draft?.replaces ? "Update" : "Add"} note${moves(desk.candidate) ? ` on ${place}` : ""}`;
  field("add").disabled = !saysSomething(draft);
  $("drafting").hidden = !draft;
  $("discard").textContent = draft?.replaces ? "Cancel" : "Discard";
  for (const id of ["return", "move", "extend"]) $(id).hidden = !draft || player.playing || here === draft.frame;
  $("return").textContent = `Back to ${(draft?.frame ?? 0) + 1}`;
  $("move").textContent = `Move to ${here + 1}`;
  $("extend").textContent = `Extend to ${here + 1}`;
  $("extend").hidden ||= here === draft?.last_frame;
}

desk.addEventListener("open", () => {
  const begun = workOn(desk.item, desk.candidate).draft;
  if (begun) player.pause(begun.frame);
});
desk.addEventListener("change", showNotes);
player.addEventListener("move", showPlace);
$("draft").onfocus = () => player.pause();
$("draft").oninput = () => write({ text: field("draft").value });
$("draft").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("add").click();
};
// Losing the focus would move a phone's buttons from under the finger.
for (const button of buttonsIn("writing")) button.onmousedown = (event) => event.preventDefault();
$("add").onclick = () => {
  const before = notes.map((each) => each.id);
  keepDraft(desk.candidate);
  $("draft").blur();
  $("notes").children[notes.findIndex((each) => !before.includes(each.id))]?.scrollIntoView({ block: "nearest" });
};
$("discard").onclick = () => setDraft(desk.candidate, null);
$("return").onclick = () => draft && reveal(desk.candidate, draft.frame);
$("move").onclick = () => write({ frame: player.frameOf(desk.candidate), last_frame: null });
$("extend").onclick = () => {
  if (!draft) return;
  const here = player.frameOf(desk.candidate);
  write(here > draft.frame ? { last_frame: here } : { frame: here, last_frame: draft.last_frame ?? draft.frame });
};
