// Drawings over the pictures: those of the notes on this frame, and the pen.
/** @import { Stroke, Version } from "./review_types" */
import { covers, desk, moves } from "review_desk.js";
import { $, buttonsIn, field, press } from "review_dom.js";
import { draft, notes, write } from "review_notes.js";
import { player } from "review_player.js";
import { reveal } from "review_screens.js";
import { keepDraft } from "review_work.js";

// The limits of a note in history.py, and of a canvas on a phone.
const MOST_POINTS = 5000, MOST_STROKES = 200, LONGEST_SIDE = 4096;
let color = buttonsIn("colors")[0].value;
/** @type {Stroke | null} */
let growing = null;

const isDrawing = () => document.body.classList.contains("drawing");
/** @param {string} side */
const canvasOf = (side) => /** @type {HTMLCanvasElement | null} */ (document.querySelector(`#${side} canvas`));

/** @param {Version} version */
function strokesOn(version) {
  const own = version === desk.candidate, frame = player.frameOf(version);
  const written = [...notes.filter((note) => note.version === version.number), ...(own && draft ? [draft] : [])];
  // During play, a drawing on one frame would only flicker.
  const shown = written.filter((note) => !moves(version) || (covers(note, frame) && (note.last_frame || !player.playing)));
  return [...shown.flatMap((note) => note.strokes), ...(own && growing ? [growing] : [])];
}

/** Outlined, so that they show on any colour. @param {HTMLCanvasElement | null} canvas @param {Stroke[]} strokes */
function paint(canvas, strokes) {
  const context = canvas?.getContext("2d");
  if (!canvas || !context) return;
  if (!strokes.length) return context.clearRect(0, 0, canvas.width, canvas.height);
  const { clientWidth: width, clientHeight: height } = canvas;
  const scale = Math.min(devicePixelRatio, LONGEST_SIDE / Math.max(width, height));
  Object.assign(canvas, { width: width * scale, height: height * scale });
  context.scale(scale, scale);
  context.lineCap = context.lineJoin = "round";
  for (const stroke of strokes) {
    context.beginPath();
    for (const [x, y] of stroke.points) context.lineTo(x * width, y * height);
    context.lineTo(stroke.points[stroke.points.length - 1][0] * width + 0.01, stroke.points[stroke.points.length - 1][1] * height);
    for (const [strokeStyle, lineWidth] of [["#0009", 5.5], [stroke.color, 3]]) Object.assign(context, { strokeStyle, lineWidth }).stroke();
  }
}

function repaint() {
  paint(canvasOf("candidate"), strokesOn(desk.candidate));
  if (desk.other) paint(canvasOf("other"), strokesOn(desk.other));
}

export function takePen(wanted = !isDrawing()) {
  const drawing = wanted && Boolean(canvasOf("candidate"));
  document.body.classList.toggle("drawing", drawing);
  press($("pen"), drawing);
  for (const button of buttonsIn("colors")) press(button, button.value === color);
  if (drawing) reveal(desk.candidate, draft?.frame ?? player.frameOf(desk.candidate));
}

/** @param {PointerEvent} event */
function extend({ clientX, clientY }) {
  const box = canvasOf("candidate")?.getBoundingClientRect();
  if (!growing || !box || growing.points.length === MOST_POINTS) return;
  const share = (/** @type {number} */ part) => +Math.min(Math.max(part, 0), 1).toFixed(4);
  growing.points.push([share((clientX - box.left) / box.width), share((clientY - box.top) / box.height)]);
  repaint();
}

function finish() {
  const stroke = growing;
  growing = null;
  if (stroke) write({ strokes: [...(draft?.strokes ?? []), stroke] });
}

const sizes = new ResizeObserver(repaint);
desk.addEventListener("open", () => {
  sizes.disconnect();
  for (const canvas of $("screens").querySelectorAll("canvas")) sizes.observe(canvas);
  $("pen").hidden = !canvasOf("candidate");
  takePen(false);
});
desk.addEventListener("change", () => {
  field("undo").disabled = !draft?.strokes.length;
  repaint();
});
player.addEventListener("move", repaint);
$("pen").onclick = () => takePen();
$("undo").onclick = () => write({ strokes: draft?.strokes.slice(0, -1) ?? [] });
for (const id of ["add", "discard"]) $(id).addEventListener("click", () => takePen(false));
for (const button of buttonsIn("colors")) {
  button.style.setProperty("--pen", button.value);
  button.onclick = () => {
    color = button.value;
    for (const each of buttonsIn("colors")) press(each, each === button);
  };
}
$("screens").addEventListener("pointerdown", (event) => {
  const canvas = canvasOf("candidate");
  if (!isDrawing() || !canvas || event.target !== canvas || event.button || !event.isPrimary) return;
  player.pause();
  // A line on another frame begins another note.
  if (draft && (!covers(draft, player.frameOf(desk.candidate)) || draft.strokes.length === MOST_STROKES)) keepDraft(desk.candidate);
  canvas.setPointerCapture(event.pointerId);
  growing = { points: [], color };
  extend(event);
});
$("screens").addEventListener("pointermove", (event) => event.isPrimary && extend(event));
$("screens").addEventListener("lostpointercapture", (event) => event.isPrimary && finish());
