"""The pack's approved captures, each with the round that it shows."""

from collections.abc import Sequence
from itertools import chain, count
from pathlib import Path

from studio.handoff.manifest import PackedReference, PackedRound
from studio.handoff.pack_contents import Approved
from studio.handoff.pack_files import copy_file, write_file
from studio.project.names import MAX_NAME_LENGTH
from studio.project.project import REFERENCES
from studio.project.scenario import Scenario
from studio.project.storage import file_text
from studio.references.capture_streams import frame_files
from studio.references.kept_inputs import KeptProjects
from studio.references.record import Captured
from studio.references.store import capture_path


def write_captures(
    root: Path, made: Path, captures: Sequence[Approved], scenarios: dict[str, Scenario]
) -> tuple[PackedReference, ...]:
    """A round that `scenarios` lacks is added to them."""
    packed, kept = [], KeptProjects(root)
    for reference, version, decision in captures:
        captured, link = version.captured, version.url
        if link is None:
            link = _copy(capture_path(root, version), made, f"{REFERENCES}/{reference.id}")
        played = f"rounds/{reference.id}.json"
        if captured:
            write_file(made / played, file_text(_round(kept, captured, scenarios)))
        is_timed = captured and captured.recipe.kind != "storyboard"
        packed.append(
            PackedReference(
                id=reference.id,
                state=reference.state,
                proves=reference.proves,
                type=version.type,
                version=version.number,
                option=version.option,
                link=link,
                sha256=version.sha256,
                approved_by=decision.by,
                approved_at=decision.at,
                comment=decision.comment,
                played=version.played,
                round=played if captured else None,
                frames=captured.frames if captured and is_timed else None,
                fps=captured.recipe.fps if captured and is_timed else None,
                size=captured.size if captured else None,
            )
        )
    return tuple(packed)


def _copy(source: Path, made: Path, stem: str) -> str:
    link = stem if source.is_dir() else stem + source.suffix.lower()
    copies = {link: source}
    if source.is_dir():
        copies = {f"{link}/{n:05}{file.suffix.lower()}": file for n, file in enumerate(frame_files(source))}
    for name, file in copies.items():
        copy_file(file, made / name)
    return link


def _round(kept: KeptProjects, captured: Captured, scenarios: dict[str, Scenario]) -> PackedRound:
    recipe = captured.sized_recipe
    if (own_name := recipe.replay.scenario) is None:
        return PackedRound(recipe=recipe, scenario=None)
    own = kept.of(captured).scenarios[own_name]
    # The scenario may have been given another round between two approvals.
    taken = {name.casefold(): each for name, each in scenarios.items()}
    names = chain([own_name], (f"{own_name[: MAX_NAME_LENGTH - 6]}-{number}" for number in count(2)))
    name = next(each for each in names if each.casefold() not in taken or _alike(scenarios.get(each), own))
    scenarios.setdefault(name, own)
    replay = recipe.replay.model_copy(update={"scenario": name})
    return PackedRound(recipe=recipe.model_copy(update={"replay": replay}), scenario=own)


def _alike(one: Scenario | None, other: Scenario) -> bool:
    return one is not None and (one.round, one.bets) == (other.round, other.bets)
