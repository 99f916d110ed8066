"""The flow document's content, from a project."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from studio.blocks.block import blocks
from studio.blocks.tables import document_control
from studio.checks.checklist import State, checklist
from studio.documents.chart.graph import Flowchart
from studio.documents.links import link_to
from studio.documents.model import Badge, Chart, Document, Item, Paragraph, Section, Table, Tone
from studio.documents.sections import effects, rules, visuals
from studio.documents.sections.calls import calls
from studio.documents.sections.clips import clips
from studio.documents.sections.market import market_rules
from studio.documents.sections.timing import timing
from studio.project.project import Project
from studio.references.summary import ReferenceSummary, summaries

_LEAD = (
    "What the player sees and hears, and in which order. Results, balances and the state of a round are the "
    "server's. Winstage writes this document from the project, so make changes there."
)
_TONES: dict[State, Tone] = {
    "passed": "good",
    "failed": "bad",
    "needs sign-off": "open",
    "to do": "open",
    "not applicable": "plain",
}


@dataclass(frozen=True)
class Edition:
    """How the document of a hand-off pack differs from the project's own."""

    references: Sequence[ReferenceSummary]
    """With links from the document's folder, and none to what the pack leaves out."""
    records: Path
    """The project that has those references."""
    approval: Sequence[Item] = ()
    draft_notice: str = ""


def compose(root: Path, project: Project, folder: Path, edition: Edition | None = None) -> Document:
    """For a file in `folder`."""
    link = partial(link_to, base=folder if edition else root, folder=folder)
    references = edition.references if edition else summaries(root, project)
    filled, chart = blocks(project, references), Flowchart(project)
    contents: dict[str, Iterable[Item]] = {
        "Document control": _control(project),
        "Player flow": _flow(chart),
        "Phase sheet": visuals.phases(filled),
        "BONUS anticipation": rules.anticipation(project, {each.phase: each for each in filled}),
        "Result branching": rules.result_branching(project, chart.lanes),
        "Feature modules": rules.modules(project),
        "Visual references": visuals.references(project, filled, references, link),
        "Animation blocks": visuals.animations(filled, link),
        "Popup inventory": visuals.popups(project),
        "Skip and recovery": rules.skip_and_recovery(project),
        **({"Market rules": market_rules(project, market)} if (market := project.settings.market) else {}),
        "Completion checklist": _checklist(root, project, edition),
        "Emitters": effects.emitters(project),
        "Clips": clips(project),
        "Timing": timing(project),
        "Depth": effects.depths(project),
        "Sound keys": effects.sound_keys(project),
        "Runtime calls": calls(project),
    }
    if edition and edition.approval:
        contents["Approval"] = edition.approval
    sections = [
        Section(title.lower().replace(" ", "-"), title, list(items)) for title, items in contents.items()
    ]
    title, draft_notice = (
        f"{project.settings.name}: presentation flow",
        edition.draft_notice if edition else "",
    )
    return Document(f"DRAFT: {title}" if draft_notice else title, _LEAD, sections, draft_notice)


def _control(project: Project) -> Iterator[Item]:
    settings = project.settings
    sizes = [f"{each.width}×{each.height}" for each in (settings.landscape, settings.portrait)]
    rows = [
        ("Game", f"{settings.name} ({settings.game_code})"),
        *((row.label, row.text) for row in document_control(project)),
        ("Stage", "{} in landscape, {} in portrait".format(*sizes)),
        *([("Market", settings.market.title)] if settings.market else []),
    ]
    yield Table(("Field", "Value"), rows)


def _flow(chart: Flowchart) -> Iterator[Item]:
    yield Paragraph(
        "Only the branches and modules that this game has are drawn. At a rounded tag, play goes through the "
        "lane of that name, and then comes back."
    )
    yield Chart(chart)


def _checklist(root: Path, project: Project, edition: Edition | None) -> Iterator[Item]:
    items = checklist(edition.records, project, edition.references) if edition else checklist(root, project)
    rows = [(each.text, Badge(each.state, _TONES[each.state]), each.detail) for each in items]
    yield Table(("Item", "State", "Detail"), rows)
