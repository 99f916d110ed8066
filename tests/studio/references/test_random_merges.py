"""Clones that capture, review and pull at random, against a plain account of what each has heard of."""

import random
from dataclasses import dataclass, field

import pytest

from studio.references import review, store
from studio.references.add_version import Target, add_version
from studio.references.history import Decision, Note, Resolution
from tests.cloning import clone, pull
from tests.referencing import new_project, recipe_of, recorded


@dataclass
class Clone:
    root: object
    knows: set = field(default_factory=set)
    """The names of captures and entries. A capture's name is its content, and an entry's is its `by`."""


@dataclass
class Said:
    capture: str
    what: str
    knew: set
    offered: set


class World:
    def __init__(self, folder, seed):
        self.chance, self.said, self.count = random.Random(seed), {}, 0
        root, self.project = new_project(folder / "first")
        recipes = [recipe_of(self.project, "flop", last_ms=300, play={"seed": each}) for each in range(3)]
        self.samples = [recorded(root, self.project, recipe).version().captured for recipe in recipes]
        for number in "123":
            store.remove(root / "references" / f"VIS-HEDGE-FLOP-0{number}")
        self.clones = [Clone(root), Clone(clone(root, "second"))]

    def name(self, here, kind):
        self.count += 1
        here.knows.add(name := f"{kind} {self.count}")
        return name

    def capture(self, here):
        """As `commit` does, but with no fingerprint to work out."""
        captured, name = self.chance.choice(self.samples), self.name(here, "capture")
        (file := here.root.parent / "capture").write_text(f"{name}\0")
        fields = {
            "type": "video",
            "captured": captured.model_copy(update={"fingerprint": f"{self.count:064}"}),
        }
        with store.locked(here.root):
            reference = Target("flop").find(
                here.root, self.project, lambda each: each.captured.recipe == captured.recipe
            )
            add_version(here.root, reference, fields, file, self.chance.choice([".mp4", ".mp4", ".gif"]))

    def remark(self, here):
        if not (references := store.load_references(here.root).references):
            return
        reference = self.chance.choice(references)
        version, knew = self.chance.choice(reference.versions[-2:]), set(here.knows)
        what = self.chance.choice(
            ["approved", "changes-requested", "note", "resolution"][: 3 + bool(reference.notes)]
        )
        given = here.root, reference.id, (name := self.name(here, what))
        if what == "resolution":
            version = reference.version((note := self.chance.choice(reference.notes)).version)
            review.resolve_note(*given[:2], note.id, name)
        elif what == "note":
            review.add_note(*given, name, version=version.number)
        else:
            (review.approve if what == "approved" else review.request_changes)(*given, name, version.number)
        offered = {content(here, each) for each in reference.versions}
        self.said[name] = Said(content(here, version), what, knew, offered)

    def pull(self, here, there=None):
        there = there or self.chance.choice([each for each in self.clones if each is not here])
        pull(
            here.root,
            there.root,
            self.chance.choice(["--no-rebase"] * 2 + ["--rebase"]),
            self.chance.choice(["merge", "diff3"]),
        )
        here.knows |= there.knows
        self.check(here)

    def clone(self, here):
        if len(self.clones) < 4:
            self.clones.append(Clone(clone(here.root, f"clone{len(self.clones)}"), set(here.knows)))

    def check(self, here):
        references, broken = store.load_references(here.root)
        assert not broken
        captures = [content(here, version) for each in references for version in each.versions]
        entries = [entry.by for each in references for entry in each.history]
        assert sorted(captures + entries) == sorted(here.knows)
        assert len(list(here.root.glob("references/VIS-*/v*"))) == len(captures)
        for reference in references:
            names = {version.number: content(here, version) for version in reference.versions}
            for entry in reference.history:
                assert names[entry.version] == self.said[entry.by].capture
                if isinstance(entry, Decision):
                    assert {names[each] for each in entry.offered} == self.said[entry.by].offered
                    assert (entry.comment, entry.verdict) == (entry.by, self.said[entry.by].what)
                elif isinstance(entry, Resolution):
                    assert entry.note in {note.id for note in reference.notes} - {
                        n.id for n in reference.open_notes
                    }
                else:
                    assert isinstance(entry, Note) and entry.text == entry.by
            for number, name in names.items():
                assert reference.verdict(number) == self.verdict(here, name)

    def verdict(self, here, capture):
        known = {name: self.said[name] for name in here.knows & self.said.keys()}
        own = {
            name: each for name, each in known.items() if each.capture == capture and each.what in VERDICTS
        }
        last = {
            each.what for name, each in own.items() if not any(name in other.knew for other in own.values())
        }
        return next((verdict for verdict in VERDICTS if verdict in last), None)


VERDICTS = ("changes-requested", "approved")


def content(here, version):
    store.require_intact(here.root, version)
    return (here.root / version.file).read_text().strip("\0")


@pytest.mark.parametrize("seed", range(40, 44))
def test_nothing_is_lost_or_moved_and_an_objection_stands_until_it_has_been_seen(tmp_path, seed):
    world = World(tmp_path, seed)
    steps = [world.capture] * 4 + [world.remark] * 6 + [world.pull] * 3 + [world.clone]
    for _ in range(45):
        world.chance.choice(steps)(world.chance.choice(world.clones))
    first, *others = world.clones
    for other in others:
        world.pull(first, other)
    for other in others:
        world.pull(other, first)
