"""What waits for the producer, what waits for the artist, and what has gone stale, grouped by cause."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from studio.base.plurals import counted
from studio.references.record import Reference, Version
from ui.review.decisions import approve_together
from ui.review.new_versions import recapture
from ui.review.panel import ReviewPanel
from ui.review.words import badge_of, in_brief, reference_title, version_name
from ui.widgets.forms import heading
from ui.widgets.pieces import Tile, button, fill, row, stack, text
from ui.workbench import Workbench


class QueuePanel(ReviewPanel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._area = self.add_scroll_area()
        self._listed: object = None

    def refresh(self) -> None:
        desk, watch = self.desk, self.desk.watch
        survey = watch.survey and (watch.survey.causes, watch.survey.since_approval)
        chosen = None if desk.on_board else desk.reference
        listed = watch.references, watch.broken, survey, chosen, set(desk.capturing)
        if listed != self._listed:
            self._listed = listed
            broken = [text(str(error), "error") for error in watch.broken]
            fill(
                self._area,
                [*broken, *self._disputed(), *self._waiting(), *self._stale(), *self._sent_back()],
                margin=8,
            )

    def _disputed(self) -> Iterator[QWidget]:
        references = [each for each in self.desk.watch.references.values() if each.disputes]
        if references:
            yield heading(f"Disputed  {len(references)}")
        for reference in references:
            yield self._tile(reference, reference.version(max(reference.disputes)))

    def _waiting(self) -> Iterator[QWidget]:
        watch = self.desk.watch
        waiting = [
            each
            for each in watch.references.values()
            if each.waits and each.version().number not in each.disputes
        ]
        yield heading(f"Waiting for review  {len(waiting) or ''}")
        if not watch.references:
            yield text(
                "Nothing is waiting.\n\n"
                "A reference is a short video of one moment of the game, for you to approve or send back.\n\n"
                "To make one of every moment, press Capture All Missing and Stale on the board.\n\n"
                "An artist sends just one from Tune, with Review ▸ Capture as Candidate.",
                "hint",
            )
        elif not waiting:
            disputed = any(each.disputes for each in watch.references.values())
            yield text("Nothing else is waiting." if disputed else "Nothing is waiting.", "hint")
        groups: dict[tuple[object, ...], list[Reference]] = {}
        for reference in waiting:
            since = watch.survey.since_approval.get(reference.id, ()) if watch.survey else ()
            groups.setdefault(since, []).append(reference)
        for changes, references in sorted(groups.items(), key=lambda group: bool(group[0])):
            if changes:
                yield text(in_brief(changes, 3), "warning")
            yield from map(self._tile, references)
            if len(references) > 1:
                approve = partial(approve_together, self, self.bench, references)
                yield row(
                    None, button(self.bench.tasks, f"Approve These {len(references)}…", approve, "link")
                )

    def _stale(self) -> Iterator[QWidget]:
        watch, bench = self.desk.watch, self.bench
        causes = watch.survey.causes if watch.survey else []
        if causes:
            yield heading(f"Stale  {sum(len(cause.references) for cause in causes)}")
        for cause in causes:
            references = [watch.references.get(each.id, each) for each in cause.references]
            yield text(in_brief(cause.changes, 3), "stale")
            yield from map(self._tile, references)
            approve = partial(approve_together, self, bench, references, afresh=True)
            links = row(
                None,
                button(bench.tasks, "Recapture", partial(recapture, self, bench, references), "link"),
                button(
                    bench.tasks, "Approve Anew…", approve, "link", "Recapture them all, and approve those"
                ),
            )
            links.setEnabled(not any(each.id in self.desk.capturing for each in references))
            yield links

    def _sent_back(self) -> Iterator[QWidget]:
        references: Sequence[Reference] = [
            each
            for each in self.desk.watch.references.values()
            if badge_of(each, each.current) == "changes requested"
        ]
        if references:
            yield heading(f"Changes requested  {len(references)}")
        yield from map(self._tile, references)

    def _tile(self, reference: Reference, version: Version | None = None) -> QWidget:
        desk, opened, version = self.desk, version, version or reference.version()
        chosen = not desk.on_board and desk.reference == reference
        tile = Tile(reference.id, chosen, partial(desk.choose, reference.state, reference, opened))
        options, notes = len(reference.options) if version.option else 0, len(reference.open_notes)
        facts = [counted(options, "option") if options > 1 else version_name(version)]
        facts.append("queued" if reference.id in desk.capturing else badge_of(reference, version))
        facts += [f"v{each} disputed" for each in reference.disputes if each != version.number]
        facts += [f"evidence v{each.number}" for each in reference.evidence[-1:]]
        facts += [counted(notes, "open note")] if notes else []
        stack(tile, text(reference_title(reference)), text(" · ".join(facts), "about"), margin=6, spacing=1)
        tile.setToolTip(reference.id)
        return tile
