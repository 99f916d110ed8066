// Saving, the keyboard, and opening the page.
import { openItem, outcomeOf } from "review_deciding.js";
import { desk, review } from "review_desk.js";
import { $, element, field, fill } from "review_dom.js";
import { takePen } from "review_drawing.js";
import { player } from "review_player.js";
import { flip, narrow } from "review_screens.js";
import { progress, reply, store } from "review_work.js";
import { enlarge } from "review_zoom.js";

const SHORT_PX = 520;

function showStatus() {
  const { begun, unsaved } = progress();
  const advice = store.unkept.size && unsaved ? "Save, or closing loses it."
    : unsaved ? "Press Save when you are done." : begun ? "No changes since Save." : "";
  $("status").textContent = `${review.items.filter(outcomeOf).length} of ${review.items.length} decided. ${advice}`;
  $("status").className = unsaved ? "urgent" : "";
  field("save").disabled = !begun;
  if (unsaved) $("handover").hidden = true;
  fill("by", store.read("by", ""));
}

// A page is never told whether its download happened, so it claims nothing and offers another way.
function save() {
  const by = field("by").value.trim();
  field("by").setCustomValidity(by ? "" : "Give your name, which goes on record with your decisions.");
  if (!field("by").reportValidity()) return;
  const text = JSON.stringify(reply(by));
  const download = `${review.code}-review-${by.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 40)}.json`;
  element("a", { href: URL.createObjectURL(new Blob([text], { type: "application/json" })), download }).click();
  $("file").textContent = download;
  field("text").value = text;
  $("copy").textContent = "Copy as text";
  $("text").hidden = true;
  $("handover").hidden = false;
}

async function copy() {
  $("text").hidden = false;
  field("text").select();
  try {
    await navigator.clipboard.writeText(field("text").value);
    $("copy").textContent = "Copied";
  } catch {
    $("copy").textContent = "Copy the text below";
  }
}

// A phone's keyboard covers the page rather than shrinking it.
function fitViewport() {
  if (!visualViewport || visualViewport.scale > 1.01) return;
  document.body.style.height = `${visualViewport.height}px`;
  document.body.classList.toggle("short", visualViewport.height < SHORT_PX);
  scrollTo(0, 0);
  if (narrow.matches) document.querySelector("textarea:focus")?.parentElement?.scrollIntoView({ block: "nearest" });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target), frames = event.shiftKey ? 10 : 1;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("textarea, #by")) return event.key === "Escape" && target.blur();
  if (event.key === " " && target.matches("button, [type=checkbox]")) return;
  /** @type {Record<string, () => void>} */
  const actions = {
    " ": () => player.toggle(),
    arrowleft: () => player.pause(player.frame - frames),
    arrowright: () => player.pause(player.frame + frames),
    home: () => player.pause(0),
    end: () => player.pause(player.last),
    v: flip,
    d: () => takePen(),
    f: () => enlarge(),
    escape: () => {
      takePen(false);
      enlarge(false);
    },
  };
  const action = actions[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

desk.addEventListener("change", showStatus);
$("by").oninput = () => {
  field("by").setCustomValidity("");
  store.write("by", field("by").value);
};
$("save").onclick = save;
$("copy").onclick = copy;
$("dismiss").onclick = () => ($("handover").hidden = true);
// After a click, Space is for the player: it must not press Approve again.
addEventListener("click", ({ target, detail }) => {
  if (detail) /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("button, [type=checkbox]"))?.blur();
});
addEventListener("keydown", onKey);
addEventListener("storage", () => desk.tell("change"));
addEventListener("beforeunload", (event) => {
  if (store.unkept.size && progress().unsaved) event.preventDefault();
});
visualViewport?.addEventListener("resize", fitViewport);
fitViewport();
openItem(review.items.find((each) => each.id === store.read("open", "")) ?? review.items[0]);
