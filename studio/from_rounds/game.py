"""The project that fits a survey, made of the stock flow, modules and clips."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from studio.base.model import read_model
from studio.from_rounds.first_blocks import first_blocks
from studio.from_rounds.highlights import MULTIPLIERS, trait_highlight
from studio.from_rounds.placeholder_art import Role
from studio.from_rounds.scenarios import covering_scenarios
from studio.from_rounds.survey import Survey
from studio.project.branches import active_popups
from studio.project.changes.dependency_edits import left_behind, rows_lost
from studio.project.dependencies import tables_of
from studio.project.document import FlowDocument, Popup
from studio.project.edits import edited
from studio.project.flow.files import Flow
from studio.project.flow.parts.reels import Anticipation, GridSize
from studio.project.flow.parts.registry import REELS
from studio.project.project import Project
from studio.project.settings import Settings
from studio.project.symbols import SymbolRow, SymbolTable
from studio.project.templates import template_project
from studio.project.written_blocks import WrittenBlocks
from studio.rounds.summary import Trait

_MODULES = {
    "free_spins": [trait_highlight(Trait.FREE_SPINS)],
    "expanding_wild": [trait_highlight(Trait.EXPANDING_WILD)],
    "cascade": [trait_highlight(Trait.CASCADE), MULTIPLIERS],
    "hold_and_win": [trait_highlight(Trait.HOLD_AND_WIN)],
}
_ROLE_CLIPS: dict[Role, dict[str, str]] = {
    "wild": {"land": "wild_land", "win": "wild_win"},
    "bonus": {"land": "bonus_land", "win": "bonus_trigger", "trigger": "bonus_trigger"},
}
_ROUNDS_AFFORDED = 5


def project_for(survey: Survey, settings: Settings, source: str) -> Project:
    """`source` names the rounds in document control."""
    balance = max(settings.start_balance, min(survey.dearest * _ROUNDS_AFFORDED, 10**15))
    project = replace(
        template_project(settings.stock),
        settings=settings.model_copy(update={"start_balance": balance}),
        animations=WrittenBlocks(),
        document=FlowDocument(phase="First draft", sources=source, out_of_scope=("ticket",)),
    )
    if not settings.bets_in_stages:
        project = _with_reels(project, survey) if survey.shapes else _without_reels(project)
    anticipation = project.reels.anticipation if project.reels else Anticipation(enabled=False)
    project = replace(project, scenarios=covering_scenarios(survey, anticipation, settings.currency.unit))
    popups = dict.fromkeys(active_popups(project), Popup())
    return edited(project, {("animations",): first_blocks(project), ("document", "popups"): popups})


def symbol_roles(survey: Survey) -> dict[str, Role]:
    roles: dict[str, Role] = {}
    for name, symbol in survey.symbols.items():
        has_value = symbol.prize is not None or symbol.multiplier is not None or symbol.jackpot
        is_wild = name in survey.wilds
        roles[name] = "bonus" if symbol.scatter else "wild" if is_wild else "valued" if has_value else "plain"
    return roles


def _with_reels(project: Project, survey: Survey) -> Project:
    names = tuple(name for name in project.flow.modules if survey.examples.keys() & _MODULES.get(name, ()))
    shape = survey.shape
    grid = GridSize(reels=len(shape), rows=shape[0] if len({*shape}) == 1 else 0)
    reels = project.flow.parts[REELS].model_copy(update={"grid": grid, "anticipation": _anticipation(survey)})
    rows = [
        SymbolRow.model_validate({"symbol": name, "clips": _ROLE_CLIPS[role]})
        for name, role in sorted(symbol_roles(survey).items())
        if role in _ROLE_CLIPS
    ]
    flow = Flow.model_validate(dict(project.flow) | {"modules": names, "parts": {REELS: reels}})
    return _with_flow(project, flow, project.symbols.model_copy(update={"rows": tuple(rows)}))


def _with_flow(project: Project, flow: Flow, symbols: SymbolTable) -> Project:
    """And without all that this flow has no use for."""
    modules = {name: project.modules[name] for name in flow.modules}
    after = replace(project, flow=flow, modules=modules, symbols=symbols)
    lost = rows_lost(project, after)
    started = {row.target for row in project.timing.cues if row not in lost and row.action != "stop_sound"}
    cues = tuple(row for row in project.timing.cues if row.target in started)
    timing = project.timing.model_copy(update={"cues": cues})
    project, after = replace(project, timing=timing), replace(after, timing=timing)
    everything = [(kind, name) for kind, table in tables_of(project).items() for name in table]
    return edited(after, {**left_behind(project, after, everything), ("flow",): flow})


def _anticipation(survey: Survey) -> Anticipation:
    required, reels = survey.paid_spins.required, max(map(len, survey.shapes))
    if not 2 <= required <= 30:
        return Anticipation(enabled=False)
    return Anticipation(
        required=required,
        required_in_free_spins=min(survey.free_spins.required, 30),
        eligible_reels=tuple(sorted(reel + 1 for reel in survey.bonus_reels))
        * (len(survey.bonus_reels) < reels),
    )


def _without_reels(project: Project) -> Project:
    middle = project.layout.layers["popup_plate"].model_copy(update={"depth": 13})
    project = edited(project, {("layout", "layers", "win_labels"): middle})
    flow = read_model(Flow, Path(str(files("presets") / "plain" / "flow.json")))
    project = _with_flow(project, flow, SymbolTable())
    return edited(
        project,
        {
            ("timing", "phases", "wager", "durations", "least_ms"): 300,
            ("timing", "phases", "wager", "skippable_after_ms"): None,
            ("timing", "phases", "wager", "fallback"): "placeholder",
            ("timing", "phases", "wager", "completion_event"): "result_received",
            ("timing", "phases", "ready", "completion_event"): "play_pressed",
            ("layout", "layers", "title", "landscape"): {"x": 640, "y": 70, "scale": 0.35},
            ("clips", "hud", "layers", "button_caption", "text", "words"): "PLAY",
            ("clips", "title", "about"): "The game's name.",
            ("clips", "message", "about"): "The line above the meters.",
            ("clips", "message", "parameters", "words", "sample"): "WIN 1.50",
            ("clips", "total_win", "about"): "The win counts up, and stands.",
            ("clips", "big_win", "about"): "The stage dims, and the win counts up through its tiers.",
        },
    )
