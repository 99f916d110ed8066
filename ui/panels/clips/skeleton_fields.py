"""A layer form's fields for a skeleton, and for riding on one."""

from functools import partial
from typing import Any

from studio.project.changes.clip_layers import family
from studio.project.changes.skeleton_layers import seat_layer, tier_animations
from studio.project.clips.clip import Clip
from studio.project.clips.faults import arrival_marks, own_marks
from studio.project.clips.skeletons import MOST_PLAYS, Seat
from studio.project.clips.timing import REACHED, START
from studio.project.edits import ABSENT, Changes
from studio.project.project import Project
from studio.skeletons.facts import Facts
from ui.panels.clips.form import OpenClipForm
from ui.widgets.editor import Slot, listed


def _facts(form: OpenClipForm, key: str) -> Facts:
    facts: Facts = form.depends_on(lambda: getattr(form.project.assets.assets.get(key), "facts", None))
    return facts


def skeleton_fields(form: OpenClipForm, layer: str) -> None:
    path = ("layers", layer, "skeleton")
    facts, clip = _facts(form, form.depends_on(lambda: form.stored(*path, "asset"))), form.stored()
    form.row("Skeleton", form.choice(form.slot("Skeleton", *path, "asset"), listed(form.assets("skeleton"))))
    if skins := [name for name in facts.skins if name != "default"]:
        form.row("Skin", form.choice(form.slot("Skin", *path, "skin"), listed(skins, The_default="")))
    if facts.events:
        marks = ", ".join(f"{layer}_{event}" for event in facts.events[:8])
        form.advise(f"Its events are marks: {marks}.")
    by_tier = tier_animations(form.project, facts) if clip.tiers else []
    animations = listed([*by_tier, *facts.animations], Nothing="")
    tiers = [REACHED + name for name in form.project.settings.big_win.tiers] if clip.tiers else []
    starts = form.depends_on(lambda: _starts(form.stored()))
    count = form.depends_on(lambda: len(form.stored(*path, "plays")))

    def put(number: int, play: object, _: Project, name: str) -> Changes:
        return {("clips", name, *path, "plays", number): play}

    for number in range(count):
        title = f"Animation {number + 1}"
        form.section(title, form.remover(title.lower(), partial(put, number, ABSENT)))
        queued: dict[str, Any] = {"After_the_one_before" if number else "From_the_start": None}
        at = partial(form.moment, marks=[*starts, *tiers], **queued)
        form.fields(title, (*path, "plays", number), animation=animations, at=at)
    if count < MOST_PLAYS:
        new = partial(put, count, {"animation": next(iter(facts.animations), "")})
        form.line(form.button("Add animation", "mdi6.plus", new, "Add animation"), None)


def _starts(clip: Clip) -> list[str]:
    return [START, *(each for each in own_marks(clip) if each not in arrival_marks(clip))]


def seat_field(form: OpenClipForm, layer: str) -> None:
    """Only in a clip that has a skeleton for it to ride on."""

    def mounts() -> dict[str, str]:
        own = family(clip := form.stored(), [layer])
        return {name: each.asset for name, each in clip.skeletons().items() if name not in own}

    def read() -> tuple[str, Seat] | None:
        own = form.stored("layers", layer)
        return own.seat and (own.parent, own.seat)

    def write(place: tuple[str, Seat] | None) -> None:
        form.does.edit(f"Seat {layer}", partial(seat_layer, name=layer, place=place))

    seats: dict[tuple[str, Seat] | None, str] = {None: "Nothing"}
    for name, key in (found := form.depends_on(mounts)).items():
        facts, of = _facts(form, key), f" of {name}" * (len(found) > 1)
        for kind, names in (("slot", facts.slots), ("bone", facts.bones)):
            seats |= {(name, Seat(kind=kind, name=each)): f"{each} ({kind}{of})" for each in sorted(names)}
    if found:
        chooser = form.choice(Slot("Rides on", read, write), seats)
        chooser.setMaxVisibleItems(20)
        form.row("Rides on", chooser, about="It follows that bone or slot, in front of the skeleton.")
