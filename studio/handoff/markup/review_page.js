let item, candidate, figures = [], mode = "both";

const nameOf = (version) => `v${version.number}` + (version.option ? ` (${version.option})` : "");
const ownFrame = () => Math.min(player.frame, (candidate.edges?.length ?? 2) - 2);
const aside = (words) => element("p", { className: "aside" }, words);
const press = (button, pressed) => button.setAttribute("aria-pressed", pressed);

function choose(wanted, number = workOn(wanted).draft?.version ?? workOn(wanted).word?.version) {
  item = wanted;
  candidate = item.candidates.find((each) => each.number === number) ?? item.candidates.at(-1);
  store.write("open", item.id);
  const other = item.approved ?? item.candidates.find((each) => each !== candidate), clips = [];
  figures = [other, candidate].filter(Boolean).map((version) => {
    const screen = screenOf(version);
    if (screen.play) clips.push({ video: screen, edges: version.edges });
    const badge = element("span", { className: `badge ${version.by ? "good" : "open"}` }, version.by ? "Last approved" : "Candidate");
    const words = ` ${nameOf(version)}` + (version.by ? `, by ${version.by} on ${version.on}` : "");
    return element("figure", { id: version === candidate ? "candidate" : "other" }, screen, element("figcaption", {}, badge, words));
  });
  $("screens").replaceChildren(...figures);
  $("title").replaceChildren(`${item.state} `, element("span", {}, item.id));
  $("proves").textContent = item.proves;
  $("played").textContent = candidate.played && `Played: ${candidate.played}`;
  $("option").replaceChildren(...item.candidates.map((each) => new Option(nameOf(each), each.number, false, each === candidate)));
  $("option").hidden = item.candidates.length < 2;
  $("modes").hidden = !other;
  $("modes").firstElementChild.textContent = item.approved ? "Approved" : other && nameOf(other);
  $("transport").hidden = !clips.length;
  player.load(candidate, clips);
  if (workOn(item).draft?.version === candidate.number) player.pause(workOn(item).draft.frame);
  showChanges();
  showScreens();
  showWork();
  $("queue").querySelector("[aria-pressed=true]").scrollIntoView({ block: "nearest", inline: "nearest" });
}

function showScreens() {
  for (const button of $("modes").children) press(button, button.value === mode);
  const heard = figures.length > 1 && mode === "other" ? "other" : "candidate";
  for (const figure of figures) {
    figure.hidden = figures.length > 1 && mode !== "both" && mode !== figure.id;
    const video = figure.querySelector("video");
    if (video) Object.assign(video, { muted: figure.id !== heard || !$("sound").checked, playbackRate: +$("speed").value });
  }
}

function showChanges() {
  const list = (lines) => element("ul", {}, ...lines.map(([where, words]) => element("li", {}, element("small", {}, where), words)));
  const parts = [];
  if (candidate.changes.length) parts.push(aside(`From v${item.base} to ${nameOf(candidate)}:`), list(candidate.changes));
  else if (!item.approved) parts.push(aside("There is no earlier approved version to compare it with."));
  else if (candidate.url || candidate.outside || !item.base) parts.push(aside("A recording from outside has no values to compare."));
  else parts.push(aside(`No value that v${item.base} uses has changed.`));
  if (candidate.since.length) parts.push(aside("Changed in the project since, and not in this capture:"), list(candidate.since));
  $("changes").replaceChildren(...parts);
}

function noteCard(note) {
  const known = item.candidates.some((each) => each.number === note.version);
  const go = () => {
    if (known && note.version !== candidate.number) choose(item, note.version);
    // The approved version may have another frame rate.
    const time = item.approved?.number === note.version && item.approved.edges?.[note.frame];
    player.pause(time ? player.edges.findLastIndex((edge) => edge <= time) : note.frame);
  };
  const remove = () => edit((work) => (work.notes = work.notes.filter((each) => each.id !== note.id)));
  const head = element("div", {}, element("button", { onclick: go }, `v${note.version}, frame ${note.frame + 1}`),
    note.by ?? element("button", { onclick: remove }, "Remove"));
  return element("div", { className: "note" }, head, element("p", { className: "said" }, note.text || "A drawing"));
}

function showWork() {
  const work = workOn(item), notes = [...item.notes, ...work.notes];
  $("notes").replaceChildren(...notes.map(noteCard));
  $("marks").replaceChildren(...notes.filter((note) => note.version === candidate.number)
    .map((note) => element("i", { style: `left: ${(100 * note.frame) / Math.max(player.last, 1)}%` })));
  const typed = { draft: work.draft?.text ?? "", comment: work.word?.text ?? "", by: store.read("by", "") };
  for (const [id, text] of Object.entries(typed)) if ($(id).value !== text) $(id).value = text;
  $("add").disabled = !typed.draft.trim();
  $("verdicts").firstElementChild.textContent = `Approve v${candidate.number}`;
  for (const button of $("verdicts").children) {
    press(button, work.word?.verdict === button.value && work.word.version === candidate.number);
  }
  const all = review.items.map(workOn);
  for (const [index, { word }] of all.entries()) {
    const button = $("queue").children[index];
    const [tone, words] = { approved: ["good", `v${word?.version} approved`], "changes-requested": ["bad", "changes requested"] }[word?.verdict] ?? ["", "to review"];
    Object.assign(button.lastChild, { className: `badge ${tone}`, textContent: words });
    press(button, review.items[index] === item);
  }
  const unsaved = all.some((each) => !each.saved), begun = all.some((each) => each.notes.length || each.word);
  const advice = store.unkept.size ? "This browser keeps nothing: save before you close the page."
    : unsaved ? "Kept in this browser. Save when you are done." : begun ? "Saved: send the downloaded file back." : "";
  $("status").textContent = `${all.filter((each) => each.word?.verdict).length} of ${all.length} decided. ${advice}`;
  $("status").className = unsaved ? "urgent" : "";
  $("save").disabled = !unsaved && !begun;
}

function edit(how) {
  change(item, how);
  showWork();
}

const writeDraft = () => edit((work) => (work.draft = remark(item, candidate, { text: $("draft").value, frame: ownFrame() })));

function decide(verdict, version) {
  edit((work) => (work.word = remark(item, version, { verdict, text: $("comment").value })));
}

function save() {
  const by = $("by").value.trim();
  $("by").setCustomValidity(by ? "" : "Give your name, which goes on record with your decisions.");
  if (!$("by").reportValidity()) return;
  const file = new Blob([JSON.stringify(reply(by), null, 2)], { type: "application/json" });
  const download = `${review.code}-review-${by.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 40)}.json`;
  element("a", { href: URL.createObjectURL(file), download }).click();
  showWork();
}

player.onMove = () => {
  Object.assign($("scrub"), { max: player.last, value: player.frame });
  const past = player.frame > ownFrame() ? " · the candidate has ended" : "";
  $("place").textContent = `Frame ${player.frame + 1} of ${player.last + 1} · ${player.edges[player.frame].toFixed(3)} s${past}`;
  $("play").textContent = player.playing ? "Pause" : "Play";
  $("add").textContent = `Add note on frame ${ownFrame() + 1}`;
};
const step = (frames) => player.pause(player.frame + frames);
function show(wanted) {
  mode = wanted;
  showScreens();
}

$("queue").append(...review.items.map((each) => element("button", { onclick: () => choose(each) },
  element("b", {}, each.state), element("small", {}, each.id), element("span"))));
$("play").onclick = () => player.toggle();
$("back").onclick = () => step(-1);
$("forward").onclick = () => step(1);
$("scrub").oninput = () => player.pause($("scrub").valueAsNumber);
$("speed").onchange = $("sound").onchange = showScreens;
$("option").onchange = () => choose(item, +$("option").value);
$("draft").onfocus = () => player.pause();
$("draft").oninput = writeDraft;
$("add").onclick = () => {
  writeDraft();
  edit(keepDraft);
};
$("comment").oninput = () => {
  const { word } = workOn(item);
  decide(word?.verdict, word?.verdict ? { number: word.version, sha256: word.sha256 } : candidate);
};
$("by").oninput = () => store.write("by", $("by").value);
$("save").onclick = save;
for (const button of $("modes").children) button.onclick = () => show(button.value);
for (const button of $("verdicts").children) {
  button.onclick = () => decide(button.getAttribute("aria-pressed") === "true" ? null : button.value, candidate);
}
// After a click, Space is for the player: it must not press Approve again.
addEventListener("click", ({ target, detail }) => detail && target.closest("button, [type=checkbox]")?.blur());
addEventListener("keydown", (event) => {
  if (event.target.matches("textarea, select, #by") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " " && event.target.matches("button, [type=checkbox]")) return;
  const frames = event.shiftKey ? 10 : 1;
  const action = {
    " ": () => player.toggle(),
    ArrowLeft: () => step(-frames),
    ArrowRight: () => step(frames),
    Home: () => player.pause(0),
    End: () => player.pause(player.last),
    v: () => show(mode === "candidate" ? "other" : "candidate"),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});
addEventListener("storage", () => showWork());
addEventListener("beforeunload", (event) => {
  if (store.unkept.size && review.items.some((each) => !workOn(each).saved)) event.preventDefault();
});
choose(review.items.find((each) => each.id === store.read("open")) ?? review.items[0]);
