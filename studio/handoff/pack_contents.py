"""What goes into a pack, and why the rest stays out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from studio.approval.agreement import Agreement, Overruled, Progress, SentBack, agree, version_name
from studio.approval.kept_capture import UNKEPT, KeptCaptures
from studio.approval.value_names import in_lines, named
from studio.base.errors import InputError
from studio.handoff.manifest import LeftOut
from studio.project.edits import ABSENT
from studio.project.project import Project
from studio.references.add_version import TYPE_OF_SUFFIX
from studio.references.capture_streams import frame_files
from studio.references.history import Decision
from studio.references.kept_inputs import scenarios_as_they_were
from studio.references.project_values import Place
from studio.references.record import Reference, Version
from studio.references.stale_reasons import changes, worded
from studio.references.staleness import Judge
from studio.references.store import capture_path, in_flow_order, load_references, require_intact

_UNSEEN, _UNHEARD = "not seen in any approved capture", "not heard in any approved capture"


class Approved(NamedTuple):
    reference: Reference
    version: Version
    decision: Decision


@dataclass(frozen=True)
class PackContents:
    references: Sequence[Reference]
    """All of the project's, in the order of the flow."""
    captures: Sequence[Approved]
    left_out: Sequence[LeftOut]
    project: Project | None = None
    """None if nothing is approved. An asset that no approved capture used has the file `UNKEPT`."""
    presets: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Those to export, each with the captures that approve it."""
    assets: Mapping[str, Sequence[str]] = field(default_factory=dict)
    unapproved: Mapping[Place, str] = field(default_factory=dict)
    """Each with the capture in which it was sent back, if it was."""
    otherwise_as_in: str = ""
    """The capture that all other values come from."""
    is_draft: bool = False


def choose_approved(judge: Judge, progress: Progress) -> PackContents:
    """Of `judge.project`, only the order of the phases and the market are used."""
    references, approved = _read(judge)
    settings = judge.project.settings.model_dump(mode="json")
    market: dict[Place, object] = {
        ("settings", key): settings.get(key, ABSENT) for key in ("market", "game_type")
    }
    agreement = agree(
        KeptCaptures(judge.root, judge.project.timing, judge.cache), references, progress, market
    )
    captures, left_out = [], []
    for reference in references:
        if own := approved.get(reference.id):
            if agreement and (name := version_name(reference, own.version)) in agreement.set_aside:
                left_out.append(_set_aside(agreement, name))
            else:
                captures.append(own)
        left_out += _undecided(reference)
    if agreement is None:
        return PackContents(references, captures, left_out)
    scenarios = scenarios_as_they_were(judge.root, agreement.newest.captured)
    project = replace(agreement.values.project, scenarios=scenarios)
    presets = {name: agreement.presets[name] for name in project.presets if name in agreement.presets}
    assets = {key: agreement.assets[key] for key in project.assets.assets if key in agreement.assets}
    if (chosen := judge.project.settings.market) and chosen != project.settings.market:
        why = "it changes what approved captures show, so capture and approve those again"
        left_out.append(LeftOut(what=f"the market {chosen.title}", reason="stale", why=why))
    for name in project.presets:
        if name not in presets:
            left_out.append(LeftOut(what=f"preset {name}", reason="unapproved", why=_UNSEEN))
    for key, asset in project.used_assets().items():
        if key not in assets:
            why = _UNHEARD if asset.kind == "sound" else _UNSEEN
            left_out.append(LeftOut(what=f"{asset.kind} {key}", reason="unapproved", why=why))
    name = agreement.newest.name
    return PackContents(references, captures, left_out, project, presets, assets, agreement.unapproved, name)


def choose_draft(judge: Judge) -> PackContents:
    """Today's values, with those approved captures that still show them."""
    references, approved = _read(judge)
    captures, left_out = [], []
    for reference in references:
        if own := approved.get(reference.id):
            if found := tuple(map(str, changes(judge, own.version))):
                name, why = version_name(reference, own.version), "approved, but stale"
                told = tuple(told_from(judge.root, each) for each in found)
                left_out.append(LeftOut(what=name, reason="stale", why=why, changes=told))
            else:
                captures.append(own)
        left_out += _undecided(reference)
    project = judge.project
    presets, assets = dict.fromkeys(project.presets, ()), dict.fromkeys(project.assets.assets, ())
    return PackContents(references, captures, left_out, project, presets, assets, is_draft=True)


def is_kept(project: Project, key: str) -> bool:
    return project.assets.assets[key].file != UNKEPT


def _read(judge: Judge) -> tuple[list[Reference], dict[str, Approved]]:
    """Anything unreadable stops the export, or an earlier pack would lose what it holds of it."""
    references, broken = load_references(judge.root, timing=judge.project.timing)
    for error in broken:
        raise error
    references = in_flow_order(references, judge.project.vocabulary.phases)
    approved = {}
    for reference in references:
        if decision := reference.approval:
            approved[reference.id] = Approved(
                reference, version := reference.version(decision.version), decision
            )
            if version.file:
                intact_capture(judge.root, version)
    return references, approved


def _set_aside(agreement: Agreement, name: str) -> LeftOut:
    match agreement.set_aside[name]:
        case Overruled(by, differences):
            why = f"approved, but {by} was approved later with other values"
            found = tuple(str(worded(each)) for each in differences)
            return LeftOut(what=name, reason="overruled", why=why, changes=found)
        case SentBack(by, places):
            why = f"approved, but it shows what was sent back in {by}"
            return LeftOut(what=name, reason="sent-back", why=why, changes=(*in_lines(map(named, places)),))
    why = "approved, but this release of Winstage presents its values differently"
    return LeftOut(what=name, reason="stale", why=why)


def _undecided(reference: Reference) -> Iterator[LeftOut]:
    if reference.status == "placeholder":
        yield LeftOut(what=reference.id, reason="placeholder", why="not captured yet")
    elif reference.status == "candidate":
        version, why = reference.version(), "waiting for approval" if reference.waits else "sent back"
        if reference.standing.dispute(version.number):
            why = "approved by one reviewer, and sent back by another"
        yield LeftOut(what=version_name(reference, version), reason="candidate", why=why)


def told_from(root: Path, message: str) -> str:
    """Pages go to other people, so they do not say where the project is kept."""
    return message.replace(str(root / "x").removesuffix("x"), "")


def intact_capture(root: Path, version: Version) -> Path:
    """Its file or folder, if that is a capture and the one on record."""
    path = capture_path(root, version)
    require_intact(root, version)
    if not (frame_files(path) if path.is_dir() else path.suffix and path.suffix.lower() in TYPE_OF_SUFFIX):
        raise InputError("is not a video, a picture or a folder of pictures", path)
    return path
