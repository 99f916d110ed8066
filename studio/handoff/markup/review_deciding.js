// What was asked for, what changed, the reviewer's decisions, and the queue.
/** @import { Change, Decision, Item, Verdict, Version } from "./review_types" */
import { desk, nameOf, review, versionOf } from "review_desk.js";
import { $, aside, badge, buttonsIn, element, field, fill, link, press } from "review_dom.js";
import { chosen, comment, decide, missedBy, store, workOn } from "review_work.js";

/** @type {Record<Verdict, [string, string]>} */
const VERDICTS = { approved: ["good", "approved"], "changes-requested": ["bad", "changes requested"] };

/** A decision that was made before someone's objection leaves that standing. @param {Item} item @param {Version} version */
function unanswered(item, version) {
  const { word } = workOn(item, version);
  return word?.verdict === "approved" ? missedBy(item, word).filter((each) => each.objects && each.version === version.number) : [];
}

/** @param {Item} item @param {Version} version */
const verdictOn = (item, version) => (unanswered(item, version).length ? null : workOn(item, version).word?.verdict ?? null);

/** Approving one option settles it, but sending one back leaves the others. @param {Item} item */
export function outcomeOf(item) {
  const verdicts = item.candidates.map((number) => verdictOn(item, versionOf(item, number)));
  return verdicts.includes("approved") ? "approved" : verdicts.includes(null) ? null : "changes-requested";
}

/** @param {Item} item */
export const openItem = (item) => desk.open(item, store.read(`option/${item.id}`, undefined));

/** @param {Verdict | null} verdict @param {string} text @param {(Node | string)[]} head */
function card(verdict, text, ...head) {
  const said = text ? [element("p", { className: "said" }, text)] : [];
  return element("div", { className: `card ${verdict ?? ""}` }, element("div", { className: "head" }, ...head), ...said);
}

/** @param {Decision} decision */
function decisionCard({ verdict, comment: text, by, version, at }) {
  const did = verdict === "approved" ? "approved" : "requested changes to";
  const day = new Date(at).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
  return card(verdict, text, element("span", { className: "by" }, element("b", {}, by), ` ${did} v${version}`), day);
}

/** Work from an earlier page, on a version that is no longer a candidate. @param {Version} version */
function carriedCard(version) {
  const { item } = desk, { word } = workOn(item, version);
  if (!word || item.candidates.includes(version.number)) return [];
  const words = `You, on an earlier page: v${version.number}${word.verdict ? ` ${VERDICTS[word.verdict][1]}` : ""}`;
  const remove = () => {
    decide(item, version, null);
    comment(item, version, "");
  };
  return [card(word.verdict, word.text, element("span", { className: "by" }, words), link("Remove", remove))];
}

function showDecisions() {
  const { item, candidate } = desk, approved = item.versions.find((each) => each.role === "approved")?.number ?? 0;
  const disputed = candidate.role === "disputed";
  const presses = (/** @type {Decision} */ each) =>
    (each.objects && (each.version > approved || item.candidates.includes(each.version))) || (disputed && each.version === candidate.number);
  const warning = disputed ? [aside("These reviewers had not seen each other's decisions. Yours settles it.")] : [];
  $("requests").replaceChildren(...warning, ...item.decisions.filter(presses).reverse().map(decisionCard));
  const rest = item.decisions.filter((each) => !presses(each)).reverse();
  $("history").replaceChildren(...item.versions.flatMap(carriedCard), ...rest.map(decisionCard));
}

function showChanges() {
  const { candidate, other } = desk, { changes = [], since = [] } = candidate;
  const list = (/** @type {Change[]} */ lines) =>
    element("ul", {}, ...lines.map(([where, words]) => element("li", { className: "card" }, element("small", {}, where), words)));
  const found = changes.find((each) => each.from === other?.number) ?? changes[0], parts = [];
  if (found?.lines.length) parts.push(aside(`From v${found.from} to ${nameOf(candidate)}:`), list(found.lines));
  else if (found) parts.push(aside(`No value that v${found.from} uses has changed.`));
  else parts.push(aside(candidate.played ? "There is no earlier capture to compare its values with." : "A recording from outside has no values to compare."));
  if (since.length) parts.push(aside("Changed in the project since, and not in this capture:"), list(since));
  $("changes").replaceChildren(...parts);
}

function showOwn() {
  const { item, candidate } = desk, { word } = workOn(item, candidate), verdict = verdictOn(item, candidate);
  fill("comment", word?.text ?? "");
  $("comment").setAttribute("placeholder", `Comment on ${nameOf(candidate)}`);
  const [approve, object] = buttonsIn("verdicts");
  approve.textContent = verdict === "approved" ? `✓ v${candidate.number} approved` : `Approve v${candidate.number}`;
  object.textContent = verdict === "changes-requested" ? "✓ Changes requested" : "Request changes";
  for (const button of [approve, object]) press(button, verdict === button.value);
  $("undecide").hidden = !word?.verdict;
  const [missed] = unanswered(item, candidate), preferred = chosen(item);
  const outranked = verdict === "approved" && preferred && preferred !== candidate;
  $("caveat").textContent = missed ? `You approved this before seeing ${missed.by}'s request. Approve again to overrule it.`
    : outranked ? `${nameOf(preferred)} will be used: you approved it last.` : "";
}

function showQueue() {
  const { item, candidate } = desk;
  for (const [index, button] of buttonsIn("queue").entries()) {
    const each = review.items[index], outcome = outcomeOf(each);
    button.lastChild?.replaceWith(outcome ? badge(...VERDICTS[outcome]) : badge("", "to review"));
    press(button, each === item);
  }
  for (const [index, button] of buttonsIn("option").entries()) {
    const version = versionOf(item, item.candidates[index]);
    button.className = verdictOn(item, version) ?? "";
    press(button, version === candidate);
  }
}

$("queue").append(...review.items.map((each) => element("button", { onclick: () => openItem(each) },
  element("b", {}, each.title), element("small", {}, each.id), element("span"))));
$("queue").hidden = review.items.length < 2;
desk.addEventListener("open", () => {
  const { item, candidate } = desk;
  store.write("open", item.id);
  store.write(`option/${item.id}`, candidate.number);
  document.title = `${item.title} · ${review.game}: for review`;
  $("option").replaceChildren(...item.candidates.map((number) =>
    element("button", { value: String(number), onclick: () => desk.open(item, number) }, nameOf(versionOf(item, number)))));
  $("option").hidden = item.candidates.length < 2;
  buttonsIn("queue")[review.items.indexOf(item)].scrollIntoView({ block: "nearest", inline: "center" });
  showChanges();
});
for (const show of [showDecisions, showOwn, showQueue]) desk.addEventListener("change", show);
$("comment").oninput = () => comment(desk.item, desk.candidate, field("comment").value);
$("undecide").onclick = () => decide(desk.item, desk.candidate, null);
for (const button of buttonsIn("verdicts").filter((each) => each.value)) {
  button.onclick = () => {
    decide(desk.item, desk.candidate, /** @type {Verdict} */ (button.value));
    if (button.value !== "approved") $("comment").scrollIntoView({ block: "nearest" });
  };
}
