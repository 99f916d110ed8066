// The pictures over the whole window, magnified and dragged about.
import { desk } from "review_desk.js";
import { $, field, press } from "review_dom.js";
import { player } from "review_player.js";

const MOST = 12, MOST_AT_FIRST = 3.8, STEP = 1.5;
let zoom = 1, dragged = 0;

const views = () => [...$("screens").querySelectorAll(".view")];
const isEnlarged = () => document.body.classList.contains("enlarged");

/** Centres on a place in the picture, from 0 to 1; by default, on the same as before.
 * @param {number} wanted @param {number[]} [centre] */
function zoomTo(wanted, centre) {
  const seen = views().find((each) => each.clientWidth);
  if (!seen) return;
  const [x, y] = centre ?? [
    (seen.scrollLeft + seen.clientWidth / 2) / seen.scrollWidth,
    (seen.scrollTop + seen.clientHeight / 2) / seen.scrollHeight,
  ];
  zoom = Math.min(Math.max(wanted, 1), MOST);
  $("screens").style.setProperty("--zoom", String(zoom));
  field("out").disabled = zoom === 1;
  field("in").disabled = zoom === MOST;
  for (const view of views()) view.scrollTo(x * view.scrollWidth - view.clientWidth / 2, y * view.scrollHeight - view.clientHeight / 2);
}

/** A storyboard opens large enough to read. @param {boolean} wanted @param {number[]} centre */
export function enlarge(wanted = !isEnlarged(), centre = [0, 0]) {
  document.body.classList.toggle("enlarged", wanted);
  press($("enlarge"), wanted);
  $("enlarge").textContent = wanted ? "Close" : "Enlarge";
  zoomTo(1);
  const image = [...$("screens").querySelectorAll("img")].findLast((each) => each.clientWidth);
  if (wanted && image) zoomTo(Math.min(Math.max(image.naturalWidth / image.clientWidth, STEP), MOST_AT_FIRST), centre);
}

desk.addEventListener("open", () => zoomTo(1));
$("enlarge").onclick = () => enlarge();
$("in").onclick = () => zoomTo(zoom * STEP);
$("out").onclick = () => zoomTo(zoom / STEP);
$("screens").addEventListener("pointerdown", () => (dragged = 0));
$("screens").addEventListener("pointermove", ({ buttons, pointerType, movementX, movementY }) => {
  if (buttons !== 1 || pointerType !== "mouse" || document.body.classList.contains("drawing")) return;
  dragged += Math.hypot(movementX, movementY);
  for (const view of views()) view.scrollBy(-movementX, -movementY);
});
$("screens").addEventListener("click", ({ target, clientX, clientY }) => {
  const picture = /** @type {Element} */ (target).closest(".picture");
  if (!picture || dragged > 4 || document.body.classList.contains("drawing")) return;
  if (picture.querySelector("video")) return player.toggle();
  const box = picture.getBoundingClientRect();
  if (!isEnlarged()) enlarge(true, [(clientX - box.left) / box.width, (clientY - box.top) / box.height]);
});
