// The reviewer's work. Each change goes straight to the browser's storage, under the captures that it is about.
const store = {
  unkept: new Map(),
  read(key, otherwise) {
    try {
      return JSON.parse(this.unkept.get(key) ?? localStorage.getItem(`winstage-review/${key}`)) ?? otherwise;
    } catch {
      return otherwise;
    }
  },
  write(key, value) {
    try {
      localStorage.setItem(`winstage-review/${key}`, JSON.stringify(value));
      this.unkept.delete(key);
    } catch {
      this.unkept.set(key, JSON.stringify(value));
    }
  },
};

const keyOf = (item) => [item.id, ...item.candidates.map((each) => each.sha256)].join("/");
const workOn = (item) => store.read(keyOf(item), { notes: [], draft: null, word: null, saved: true });

function change(item, how) {
  const work = workOn(item);
  how(work);
  store.write(keyOf(item), { ...work, saved: false });
}

function remark(item, version, fields) {
  const id = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
  const at = new Date().toISOString();
  return { reference: item.id, version: version.number, sha256: version.sha256, at, id, frame: 0, ...fields };
}

function keepDraft(work) {
  if (work.draft?.text.trim()) work.notes.push(work.draft);
  work.draft = null;
}

// Nothing that was typed is left behind: a comment with no decision goes as a note.
function reply(by) {
  const notes = [], decisions = [];
  for (const item of review.items) {
    const work = workOn(item);
    keepDraft(work);
    store.write(keyOf(item), { ...work, saved: true });
    notes.push(...work.notes);
    if (!work.word) continue;
    const { verdict, id, frame, ...said } = work.word;
    if (verdict) decisions.push({ ...said, verdict, newest: item.newest });
    else if (said.text.trim()) notes.push({ ...said, id, frame });
  }
  return { format: 1, kind: "winstage-review", by, notes, decisions };
}
