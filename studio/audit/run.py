"""Audits every round of a file, or of a published folder."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from studio.audit.examiner import Examiner, Problem
from studio.audit.market_rules import average_breaches, project_breaches
from studio.audit.picks import Picker
from studio.audit.report import Finding, Report
from studio.audit.tally import Listed, Tally
from studio.audit.terms import Terms
from studio.base.bulk import on_every_core, seldom_collecting
from studio.base.errors import InputError
from studio.base.files import is_handed_pipe, ordinary_size
from studio.base.plurals import counted
from studio.play.contents import Content
from studio.play.round_file import RoundFile, open_round_file
from studio.project.media import Media
from studio.rounds.records import RawRound
from studio.rounds.stake.weights import LookupTable

Progress = Callable[[int, int], None]
"""Hears how many rounds are done, and about how many there are. It may raise to cancel."""
_ROUNDS_A_TELLING = 20


def audit_rounds(
    path: Path, terms: Terms, mode: str | None = None, progress: Progress = lambda _done, _total: None
) -> Report:
    """Without a `mode`, all those of a published folder."""
    settings = terms.project.settings
    first = open_round_file(path, settings, mode)
    others = first.modes[1:] if mode is None else ()
    audit = _Audit(
        path, terms, [first, *(open_round_file(path, settings, each) for each in others)], progress
    )
    with seldom_collecting():
        return audit.run()


class _Audit:
    def __init__(self, path: Path, terms: Terms, files: list[RoundFile], progress: Progress) -> None:
        self._terms, self._progress, self._picker = terms, progress, Picker(terms.project)
        self._report = Report(path, terms, {file.mode: file for file in files})
        # A file that is missing or a table that is broken is refused now, and not after the other modes.
        self._sizes = [1 + (0 if is_handed_pipe(file.path) else ordinary_size(file.path)) for file in files]
        self._tables = {file.mode: LookupTable(file.weights) for file in files if file.weights}
        self._counts: Counter[Content] = Counter()
        self._done, self._part_read = 0, 0.0

    def run(self) -> Report:
        report, project = self._report, self._terms.project
        report.findings += self._of_the_project()
        for number, file in enumerate(report.files.values()):
            self._conclude(file, self._tally(number, file))
        report.picks = self._picker.picks([*report.files], self._counts)
        if project.settings.bets_in_stages and not self._terms.bets:
            stake = project.settings.currency.show(project.settings.currency.unit)
            report.notes.append(
                f"A round with no bet of its own had {stake} on the winning hand, at the hole."
            )
        return report

    def _of_the_project(self) -> Iterator[Finding]:
        project, market, root = self._terms.project, self._terms.market, self._terms.root
        media = Media(root, project.assets.assets) if root else None
        for breach in project_breaches(project, market, media) if market else ():
            yield Finding(breach.rule, breach.told(breach.causes[0]) if breach.causes else breach.message)

    def _tally(self, number: int, file: RoundFile) -> Tally:
        tally, table, unlisted = Tally(file.mode), self._tables.get(file.mode), 0
        sent: deque[tuple[RawRound, float]] = deque()
        results = on_every_core(Examiner(file, self._terms), self._noting(file, sent), picklable=True)
        with closing(results):
            for count, (round_id, found) in enumerate(results, 1):
                record, part = sent.popleft()
                if isinstance(found, Problem):
                    tally.note(Listed(file.mode, round_id, record, 0), found)
                else:
                    weight = table.take(round_id) if table else 1
                    unlisted += weight is None
                    tally.add(listed := Listed(file.mode, round_id, record, weight or 0), found)
                    self._picker.offer(listed, found)
                self._done += 1
                if count % _ROUNDS_A_TELLING == 1:
                    self._tell(number, min(part, count / table.lines) if table and table.lines else part)
        if table and tally.all.count and not tally.all.weight:
            raise InputError("gives a weight to none of its mode's books", file.weights or "")
        if table and unlisted:
            self._note(file, f"The lookup table has no line for {counted(unlisted, 'round')}, so no weight.")
        if table and (unplayed := table.lines - tally.all.count + unlisted):
            self._note(
                file, f"The odds leave out {counted(unplayed, 'line')} of the table with no sound round."
            )
        return tally

    def _noting(self, file: RoundFile, sent: deque[tuple[RawRound, float]]) -> Iterator[RawRound]:
        """Reading runs ahead of the results, so each record waits here with the part read by then."""
        self._part_read = 0
        for record in file.records(lambda part: setattr(self, "_part_read", part)):
            sent.append((record, self._part_read))
            yield record

    def _tell(self, number: int, part: float) -> None:
        of_all = (sum(self._sizes[:number]) + part * self._sizes[number]) / sum(self._sizes)
        self._progress(self._done, round(self._done / of_all) if of_all else 0)

    def _conclude(self, file: RoundFile, tally: Tally) -> None:
        report, (project, market, *_) = self._report, self._terms
        if tally.all.count:
            report.modes.append(mode := tally.report(project, file.weights is not None))
            self._counts.update(tally.counts())
            for breach in average_breaches(project, market, mode.average_ms) if market else ():
                report.findings.append(Finding(breach.rule, breach.message, file.mode))
            if file.mode and (missing := self._picker.missing(file.mode)):
                self._note(file, f"No round is {' or '.join(missing)}, which Stake's reviewers ask for.")
        report.findings += tally.findings()

    def _note(self, file: RoundFile, words: str) -> None:
        self._report.notes.append(f"{file.mode}: {words}" if file.mode else words)
