// The reviewer's work. Each change goes straight to the browser's storage, under the version that it is about.
// Another page with that version shares it, less whatever that page's project already has on record.
/** @import { Draft, Item, Remark, Verdict, Version, Word, Work } from "./review_types" */
import { desk, review } from "review_desk.js";

export const store = {
  /** @type {Map<string, string>} What the browser refused to keep. */
  unkept: new Map(),
  /** @template T @param {string} key @param {T} otherwise @returns {T} */
  read(key, otherwise) {
    try {
      return JSON.parse(this.unkept.get(key) ?? localStorage.getItem(`winstage-review/${key}`) ?? "null") ?? otherwise;
    } catch {
      return otherwise;
    }
  },
  /** @param {string} key @param {unknown} value */
  write(key, value) {
    try {
      localStorage.setItem(`winstage-review/${key}`, JSON.stringify(value));
      this.unkept.delete(key);
    } catch {
      this.unkept.set(key, JSON.stringify(value));
    }
  },
};

/** @param {Version} version */
const keyOf = (version) => `${version.sha256}/${version.added_at}`;
/** @param {Version} version @returns {Work} */
const stored = (version) => store.read(keyOf(version), { notes: [], words: [], withdrawals: [], draft: null });
/** @param {Item} item @param {Remark} remark */
const isNew = (item, { id }) => !item.recorded.includes(id) && !item.withdrawn.includes(id);

/** What the project does not have yet. @param {Item} item @param {Version} version */
export function workOn(item, version) {
  const { notes, words, withdrawals, draft } = stored(version);
  return {
    notes: notes.filter((each) => isNew(item, each)),
    word: words.findLast((each) => isNew(item, each)),
    withdrawals: withdrawals.filter((each) => !item.withdrawn.includes(each.of)),
    draft,
  };
}

/** @param {Version} version @param {(work: Work) => void} how */
function change(version, how) {
  const work = stored(version);
  how(work);
  store.write(keyOf(version), work);
  desk.tell("change");
}

const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

/** Its time always follows the last one's, even if the clock has been put back. @returns {Remark} */
function newRemark() {
  const time = Math.max(Date.now(), store.read("time", 0) + 1);
  store.write("time", time);
  return { id: newId(), at: new Date(time).toISOString(), saved: false };
}

/** @param {Work} work @param {string | null | undefined} id */
function withdraw(work, id) {
  const found = [...work.notes, ...work.words].find((each) => each.id === id);
  if (found?.saved) work.withdrawals.push({ ...newRemark(), of: found.id });
  work.notes = work.notes.filter((each) => each !== found);
  work.words = work.words.filter((each) => each !== found);
}

/** @param {Version} version @param {string} id */
export const removeNote = (version, id) => change(version, (work) => withdraw(work, id));

/** @param {Draft | null} draft */
export const saysSomething = (draft) => Boolean(draft?.text.trim() || draft?.strokes.length);

/** @param {Version} version @param {Draft | null} draft */
export const setDraft = (version, draft) => change(version, (work) => (work.draft = draft));

/** Makes it a note. An edited note that says nothing any more is removed. @param {Version} version */
export function keepDraft(version) {
  if (!stored(version).draft) return;
  change(version, (work) => {
    const draft = /** @type {Draft} */ (work.draft), { replaces, ...wording } = draft;
    const old = work.notes.find((each) => each.id === replaces);
    work.draft = null;
    if (old && JSON.stringify({ ...old, ...wording }) === JSON.stringify(old)) return;
    withdraw(work, replaces);
    if (saysSomething(draft)) work.notes.push({ ...newRemark(), ...wording });
  });
}

/** @param {Item} item @param {Version} version @param {Word} word */
function replaceWord(item, version, word) {
  change(version, (work) => {
    withdraw(work, workOn(item, version).word?.id);
    if (word.verdict || word.text) work.words.push(word);
  });
}

/** @param {Item} item @param {Version} version @param {string} text */
export function comment(item, version, text) {
  const old = workOn(item, version).word ?? { ...newRemark(), text, verdict: null, seen: [], offered: [] };
  const renewed = old.saved ? { id: newId(), saved: false, seen: [...old.seen, old.id] } : {};
  replaceWord(item, version, { ...old, ...renewed, text });
}

/** The decisions on this page that the reviewer did not know of at the time. @param {Item} item @param {Word} word */
export const missedBy = (item, word) => item.decisions.filter((each) => !word.seen.includes(each.id));

/** Deciding the same again changes nothing, so a double click is harmless.
 * @param {Item} item @param {Version} version @param {Verdict | null} verdict */
export function decide(item, version, verdict) {
  const old = workOn(item, version).word;
  const outranked = verdict === "approved" && chosen(item) !== version;
  if (old?.verdict === verdict && !missedBy(item, old).length && !outranked) return;
  const own = item.versions.flatMap((each) => workOn(item, each).word ?? []).filter((each) => each.verdict);
  const seen = [...new Set([...item.decisions.map((each) => each.id), ...own.flatMap((each) => [...each.seen, each.id])])];
  const offered = item.versions.map(({ sha256, added_at }) => ({ sha256, added_at }));
  replaceWord(item, version, { ...newRemark(), text: old?.text ?? "", verdict, seen, offered });
}

/** The version that the reviewer approved last. @param {Item} item */
export function chosen(item) {
  const at = (/** @type {Version} */ version) => Date.parse(workOn(item, version).word?.at ?? "");
  const approved = item.versions.filter((each) => workOn(item, each).word?.verdict === "approved");
  return approved.sort((a, b) => at(a) - at(b)).at(-1);
}

const everyVersion = () => review.items.flatMap((item) => item.versions.map((version) => ({ item, version })));

export function progress() {
  const all = everyVersion().map(({ item, version }) => workOn(item, version));
  const remarks = all.flatMap(({ notes, word, withdrawals }) => [...notes, ...withdrawals, ...(word ? [word] : [])]);
  const drafting = all.some(({ draft }) => saysSomething(draft) || draft?.replaces);
  return { begun: drafting || remarks.length > 0, unsaved: drafting || remarks.some((each) => !each.saved) };
}

/** The file to send back. Nothing typed is left behind: a comment with no decision goes as a note. @param {string} by */
export function reply(by) {
  const notes = [], decisions = [], withdrawals = [];
  for (const { item, version } of everyVersion()) {
    keepDraft(version);
    const work = workOn(item, version), { sha256, added_at } = version;
    const about = { reference: item.id, version: version.number, sha256, added_at };
    for (const { of, at } of work.withdrawals) withdrawals.push({ ...about, at, of });
    for (const { id, at, text, frame, last_frame, strokes } of work.notes) notes.push({ ...about, id, at, text, frame, last_frame, strokes });
    if (work.word) {
      const { id, at, text, verdict, seen, offered } = work.word;
      if (verdict) decisions.push({ ...about, id, at, text, verdict, seen, offered });
      else if (text.trim()) notes.push({ ...about, id, at, text, frame: 0 });
    }
    const all = stored(version), remarks = [...all.notes, ...all.words, ...all.withdrawals];
    for (const each of remarks) each.saved = true;
    if (remarks.length) store.write(keyOf(version), all);
  }
  desk.tell("change");
  decisions.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  return { format: 1, kind: "winstage-review", by, notes, decisions, withdrawals };
}
