"""The takes that the ROUND and PLAY options ask for."""

from collections.abc import Iterator
from pathlib import Path

import typer

from studio.base.errors import InputError
from studio.base.model import validate
from studio.base.money import Currency
from studio.play.scripts import find_scenario, scripted_log
from studio.project.project import Project
from studio.project.scenario import Scenario
from studio.rounds.cards import STAGES, Bet, CardRound
from studio.rounds.entries import RoundEntry, find_entry
from studio.rounds.hedgeem import read_records
from studio.timeline.log import DEFAULT_SEED, Skip, Switches, Take
from ui.cli.options import PlayOptions, ticks


def single_take(project: Project, play: PlayOptions) -> tuple[str, Take]:
    """The one round that the options name, with its id."""
    _check_choice(play)
    if play.rounds is None:
        scenario = find_scenario(project, play.scenario or "")
        if play.bet:
            scenario = scenario.model_copy(update={"bets": _bets(project, play)})
        return play.scenario or "", _take(project, play, scenario, f"scenario {play.scenario}")
    entries = list(read_records(play.rounds))
    if play.round_id is None and len(entries) != 1:
        raise InputError(f"holds {len(entries)} rounds; choose one with --id", play.rounds)
    entry = entries[0] if play.round_id is None else find_entry(entries, play.round_id, play.rounds)
    scenario = Scenario(round=entry.round(), bets=_bets(project, play))
    return entry.id, _take(project, play, scenario, f"{play.rounds}: {entry.place}")


def every_take(project: Project, play: PlayOptions) -> Iterator[tuple[str, Take] | InputError]:
    """Each round of a file, unless the options name one. A broken round gives its error instead."""
    _check_choice(play)
    if play.rounds is None or play.round_id is not None:
        yield single_take(project, play)
        return
    bets = _bets(project, play)
    for entry in read_records(play.rounds):
        yield _file_take(project, play, entry, bets, play.rounds)


def _file_take(
    project: Project, play: PlayOptions, entry: RoundEntry[CardRound], bets: tuple[Bet, ...], path: Path
) -> tuple[str, Take] | InputError:
    if isinstance(entry.content, InputError):
        return entry.content
    scenario = Scenario(round=entry.content, bets=bets)
    return entry.id, _take(project, play, scenario, f"{path}: {entry.place}", lenient=True)


def _check_choice(play: PlayOptions) -> None:
    if (play.scenario is None) == (play.rounds is None):
        raise InputError("choose the round with either --scenario NAME or --rounds FILE")
    if play.round_id is not None and play.rounds is None:
        raise InputError("--id goes with --rounds")


def _take(
    project: Project, play: PlayOptions, scenario: Scenario, source: str, lenient: bool = False
) -> Take:
    def declined(error: InputError) -> None:
        if not lenient:
            raise InputError(error.cause, source)
        typer.echo(f"winstage: {source}: {error.cause}; playing on without that bet", err=True)

    log = scripted_log(project, scenario, ticks(play.answer_delay, "--answer-delay"), declined)
    return Take(
        log=(*log, *(Skip(at=ticks(ms, "--skip-at")) for ms in play.skip_at or ())),
        switches=Switches(
            fast=play.fast, mute=play.mute, no_effects=play.no_effects, stake=project.settings.currency.unit
        ),
        orientation="portrait" if play.portrait else "landscape",
        seed=DEFAULT_SEED if play.seed is None else play.seed,
    )


def _bets(project: Project, play: PlayOptions) -> tuple[Bet, ...]:
    return tuple(_bet(text, project.settings.currency) for text in play.bet or ())


def _bet(text: str, currency: Currency) -> Bet:
    source = f"--bet {text}"
    hand, stage, stake, *rest = *(part.strip() for part in text.lower().split(":")), "", ""
    if not hand.isdecimal() or int(hand) < 1 or stage not in STAGES[:-1] or any(rest):
        raise InputError("write HAND:STAGE:STAKE, with hands from 1 and the stage hole, flop or turn", source)
    try:
        amount = currency.parse(stake) if stake else currency.unit
    except InputError as error:
        raise InputError(error.cause, source) from error
    return validate(Bet, {"hand": int(hand) - 1, "stage": stage, "stake": amount}, source)
