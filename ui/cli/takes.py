"""The takes that the ROUND and PLAY options ask for."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import typer

from studio.base.bulk import on_every_core
from studio.base.errors import InputError
from studio.base.model import validate
from studio.base.money import Currency
from studio.play.round_file import open_round_file
from studio.play.scripts import find_scenario, scripted_log
from studio.project.clips.parameters import read_argument
from studio.project.project import Project
from studio.project.scenario import Scenario
from studio.rounds.cards import STAGES, Bet
from studio.rounds.entries import RoundEntry, find_entry
from studio.timeline.log import DEFAULT_SEED, Drop, Entry, LoneClip, Skip, Switches, Take
from ui.cli.options import PlayOptions, ticks

T = TypeVar("T")


def as_played(root: Path, project: Project, play: PlayOptions) -> Project:
    """The values to play with: a recording has its own. What differs from the recording is named."""
    if play.recording is None:
        return project
    from studio.recordings.recording import open_recording

    _check_choice(project, play)
    recording = open_recording(play.recording, project)
    values = recording.changed_values(root, project) if play.today else []
    for change in (*recording.changed_assets(root, project), *values):
        typer.echo(f"winstage: since the recording: {change}", err=True)
    return recording.project(project, play.today)


def single_take(project: Project, play: PlayOptions) -> tuple[str, Take]:
    """The one round that the options name, with its id. `project` is from `as_played`."""
    _check_choice(project, play)
    _tell_what_is_barred(project, play)
    if play.clip is not None:
        return play.clip, _lone_take(project, play, play.clip)
    if play.recording is not None:
        return play.recording.stem, _recorded_take(project, play, play.recording)
    if play.rounds is None:
        scenario = find_scenario(project, play.scenario or "")
        return play.scenario or "", _take(project, play, scenario, f"scenario {play.scenario}")
    file = open_round_file(play.rounds, project.settings, play.mode)
    if play.round_id is not None:
        entry = find_entry(file.entries(), play.round_id, file.path)
    else:
        entries = file.entries()
        entry = next(entries)
        if others := sum(1 for _ in entries):
            raise InputError(f"holds {others + 1} rounds; choose one with --id", file.path)
    return entry.id, _take(project, play, file.scenario(entry), f"{file.path}: {entry.record.place}")


def of_every_take(
    project: Project, play: PlayOptions, work: Callable[[str, Take], T]
) -> Iterator[T | InputError]:
    """For each round of a file, unless the options name one. A broken round gives its error instead."""
    _check_choice(project, play)
    if play.rounds is None or play.round_id is not None:
        yield work(*single_take(project, play))
        return
    _tell_what_is_barred(project, play)
    _bets(project, play)  # A mistyped bet is one mistake, not one for each round.
    file = open_round_file(play.rounds, project.settings, play.mode)

    def of_entry(entry: RoundEntry) -> T | InputError:
        try:
            take = _take(
                project, play, file.scenario(entry), f"{file.path}: {entry.record.place}", lenient=True
            )
        except InputError as error:
            return error
        return work(entry.id, take)

    yield from on_every_core(of_entry, file.entries())


def chosen_bets(project: Project, play: PlayOptions) -> tuple[Bet, ...]:
    _check_choice(project, play)
    return _bets(project, play)


def print_notices(notices: Iterable[str], round_id: str) -> None:
    for notice in notices:
        from studio.base.terminal import printable

        typer.echo(printable(f"winstage: round {round_id}: {notice}"), err=True)


def _tell_what_is_barred(project: Project, play: PlayOptions) -> None:
    if market := project.settings.market:
        if play.fast and market.speed.bars_fast_play:
            typer.echo(f"winstage: {market.title} bars Fast Play, so --fast is left out", err=True)
        if play.skip_at and market.speed.bars_slam_stop and play.clip is None:
            effect = "--skip-at cuts short only a win's presentation or a free feature"
            typer.echo(f"winstage: {market.title} bars a slam stop, so {effect}", err=True)


def _check_choice(project: Project, play: PlayOptions) -> None:
    if sum(each is not None for each in (play.scenario, play.rounds, play.recording, play.clip)) != 1:
        raise InputError(
            "choose the round with either --scenario NAME or --rounds FILE, "
            "or --recording FILE, or --clip NAME"
        )
    if play.arguments and play.clip is None:
        raise InputError("--with goes with --clip")
    if play.clip and (play.bet or play.reconnect_at or play.answer_delay):
        raise InputError("a clip alone has no bets and no server")
    if play.today and play.recording is None:
        raise InputError("--today goes with --recording")
    if play.bet and play.recording is not None:
        raise InputError("--bet does not go with --recording, which has its own bets")
    for flag, value in (("--id", play.round_id), ("--mode", play.mode)):
        if value is not None and play.rounds is None:
            raise InputError(f"{flag} goes with --rounds")
    if play.bet and not project.settings.bets_in_stages:
        raise InputError("--bet stakes on a hand of the card game; a slot's round has its own bet")
    for key in play.fail_asset or ():
        if key not in (assets := project.assets.assets):
            raise InputError(f"is not an asset; there are {', '.join(assets)}", f"--fail-asset {key}")


def _take(
    project: Project, play: PlayOptions, scenario: Scenario, source: str, lenient: bool = False
) -> Take:
    def declined(error: InputError) -> None:
        if not lenient:
            raise error
        typer.echo(f"winstage: {source}: {error.cause}; playing on without that bet", err=True)

    if play.bet:
        scenario = scenario.model_copy(update={"bets": _bets(project, play)})
    try:
        log = scripted_log(project, scenario, ticks(play.answer_delay, "--answer-delay"), declined)
    except InputError as error:
        raise InputError(error.cause, source) from error
    return _with_options(project, play, log)


def _lone_take(project: Project, play: PlayOptions, name: str) -> Take:
    if name not in project.clips:
        raise InputError(f"there is no clip {name!r}; the project has {', '.join(project.clips) or 'none'}")
    arguments = {}
    for given in play.arguments or ():
        key, _, text = given.partition("=")
        if (parameter := project.clips[name].parameters.get(key := key.strip())) is None:
            known = ", ".join(project.clips[name].parameters) or "none"
            raise InputError(f"the clip has no parameter {key!r}; it has {known}", f"--with {given}")
        try:
            arguments[key] = read_argument(parameter.type, text, project.layout.layers)
        except InputError as error:
            raise InputError(error.cause, f"--with {given}") from error
    return _with_options(project, play, ()).model_copy(
        update={"clip": LoneClip(name=name, arguments=arguments)}
    )


def _with_options(project: Project, play: PlayOptions, log: Sequence[Entry]) -> Take:
    return Take(
        log=(*log, *_interruptions(play)),
        switches=_switches(project, play),
        orientation="portrait" if play.portrait else "landscape",
        seed=DEFAULT_SEED if play.seed is None else play.seed,
        failed_assets=_failed_assets(play),
    )


def _recorded_take(project: Project, play: PlayOptions, path: Path) -> Take:
    from studio.recordings.recording import open_recording

    return open_recording(path, project).take(
        project,
        _switches(project, play),
        _interruptions(play),
        ticks(play.answer_delay, "--answer-delay"),
        "portrait" if play.portrait else None,
        play.seed,
        _failed_assets(play),
    )


def _interruptions(play: PlayOptions) -> list[Skip | Drop]:
    skips = [Skip(at=ticks(ms, "--skip-at")) for ms in play.skip_at or ()]
    return [*skips, *(Drop(at=ticks(ms, "--reconnect-at")) for ms in play.reconnect_at or ())]


def _failed_assets(play: PlayOptions) -> tuple[str, ...]:
    return tuple(sorted(set(play.fail_asset or ())))


def _switches(project: Project, play: PlayOptions) -> Switches:
    stake, fast = project.settings.currency.unit, play.fast and not project.settings.bars_fast_play
    return Switches(fast=fast, mute=play.mute, no_effects=play.no_effects, stake=stake)


def _bets(project: Project, play: PlayOptions) -> tuple[Bet, ...]:
    return tuple(_bet(text, project.settings.currency) for text in play.bet or ())


def _bet(text: str, currency: Currency) -> Bet:
    source = f"--bet {text}"
    hand, stage, stake, *rest = *(part.strip() for part in text.lower().split(":")), "", ""
    if not re.fullmatch(r"0?[1-9]\d?", hand) or stage not in STAGES[:-1] or any(rest):
        raise InputError("write HAND:STAGE:STAKE, with hands from 1 and the stage hole, flop or turn", source)
    try:
        amount = currency.parse(stake) if stake else currency.unit
    except InputError as error:
        raise InputError(error.cause, source) from error
    return validate(Bet, {"hand": int(hand) - 1, "stage": stage, "stake": amount}, source)
