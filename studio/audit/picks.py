"""The few rounds to look at: between them they show everything, and the extremes."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from studio.audit.examiner import Examined
from studio.audit.report import KeptRound, Pick
from studio.audit.tally import Listed
from studio.audit.words import length_words
from studio.base.plurals import abridged, counted
from studio.from_rounds.highlights import slug
from studio.play.contents import MOST_CONTENTS, Content, title_of
from studio.project.names import unused_name
from studio.project.project import Project
from studio.rounds.covering import covering

FOR_REVIEWERS = {
    "loss": "a loss",
    "normal-win": "a normal win",
    "big-win": "a big win",
    "win-cap": "the win cap",
    "bonus-trigger": "a bonus trigger",
}
"""Stake's reviewers ask for these in every mode."""
_Merit = tuple[float, ...]
_MOST_NAMED = 4


class _Candidate(NamedTuple):
    merit: _Merit
    round: KeptRound
    found: Examined

    @property
    def place(self) -> Hashable:
        """An id may occur twice."""
        return self.round.mode, self.round.packed.line, self.round.packed.item


class Picker:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._tiers = frozenset(("tier", name) for name in project.settings.big_win.tiers)
        self._best: dict[Hashable, _Candidate] = {}
        self._richest: dict[Content, _Candidate] = {}
        """For each content, the round with it that shows most besides."""
        self._offered: set[tuple[str, bool, Examined]] = set()

    def offer(self, listed: Listed, found: Examined) -> None:
        is_dealt = listed.weight > 0
        if (alike := (listed.mode, is_dealt, found)) in self._offered:
            return  # The first of equals is kept anyway.
        if len(self._offered) > MOST_CONTENTS:
            self._offered.clear()
        self._offered.add(alike)
        for role, merit in self._merits(listed.mode, is_dealt, found):
            if role not in self._best or merit > self._best[role].merit:
                self._best[role] = _Candidate(merit, listed.kept, found)
        merit = is_dealt, len(found.contents), -found.length_ms
        for content in found.contents:
            known = self._richest.get(content)
            if merit > known.merit if known else content[0] != "event" or len(self._richest) < MOST_CONTENTS:
                self._richest[content] = _Candidate(merit, listed.kept, found)

    def _merits(self, mode: str, is_dealt: bool, found: Examined) -> Iterator[tuple[Hashable, _Merit]]:
        brevity = -found.length_ms
        yield "longest", (found.length_ms,)
        if found.tumbles:
            yield "deepest-cascade", (found.tumbles, brevity)
        if found.cost or found.payout:
            for role, merit in self._reviewers_merits(found):
                yield (mode, role), (is_dealt, *merit)

    def _reviewers_merits(self, found: Examined) -> Iterator[tuple[str, _Merit]]:
        """Wins are judged against the cost: a bought feature may always pay, and always reach a tier."""
        brevity, gains = -found.length_ms, found.payout > found.cost
        is_plain = not (found.has_feature or found.is_capped)
        has_tier = not self._tiers.isdisjoint(found.contents)
        is_large = found.payout >= self._project.settings.big_win.least_bets * found.cost
        if found.payout < found.cost:
            yield "loss", (not found.payout, is_plain, -len(found.contents), brevity)
        if found.is_capped:
            yield "win-cap", (brevity,)
        elif found.payout:
            yield "normal-win", (gains, not has_tier, is_plain, brevity if is_plain else -found.payout)
            if has_tier or is_large or (gains and not self._tiers):
                yield "big-win", (is_large, has_tier, is_plain, brevity if is_large else found.payout)
        if found.has_feature:
            yield "bonus-trigger", (not found.is_capped, gains, brevity)

    def missing(self, mode: str) -> list[str]:
        """What the reviewers ask for, and the mode does not have."""
        return [words for role, words in FOR_REVIEWERS.items() if (mode, role) not in self._best]

    def picks(self, modes: list[str], counts: Counter[Content]) -> list[Pick]:
        """`counts` are how many rounds show each content."""
        reasons = [*self._extremes(), *self._for_reviewers(modes)]
        rarest_first = dict(sorted(self._richest.items(), key=lambda pair: (counts[pair[0]], pair[0])))
        chosen = [candidate for candidate, _, _ in reasons]
        shown = {content for each in chosen for content in each.found.contents}
        for content, candidate in covering(rarest_first, lambda each: each.found.contents, chosen).items():
            own = [each for each in rarest_first if each in candidate.found.contents and each not in shown]
            shown.update(own)
            named = [*dict.fromkeys(self._named(each) for each in own or [content])]
            reasons.append((candidate, content[1], f"Shows {abridged(named, _MOST_NAMED)}"))
        picks: dict[Hashable, Pick] = {}
        for candidate, name, why in reasons:
            if earlier := picks.get(candidate.place):
                picks[candidate.place] = earlier._replace(why=f"{earlier.why}; {why[0].lower()}{why[1:]}")
            else:
                name = unused_name(slug(name, "round"), (each.name for each in picks.values()))
                picks[candidate.place] = Pick(candidate.round, name, why, candidate.found.length_ms)
        return [*picks.values()]

    def _extremes(self) -> Iterator[tuple[_Candidate, str, str]]:
        if best := self._best.get("longest"):
            yield best, "longest", f"The longest round, {length_words(best.found.length_ms)}"
        if best := self._best.get("deepest-cascade"):
            yield best, "deepest-cascade", f"The deepest cascade, {counted(best.found.tumbles, 'tumble')}"

    def _for_reviewers(self, modes: list[str]) -> Iterator[tuple[_Candidate, str, str]]:
        for mode in modes:
            for role, words in FOR_REVIEWERS.items():
                if best := self._best.get((mode, role)):
                    yield best, f"{mode[:30]} {role}", words.capitalize()

    def _named(self, content: Content) -> str:
        title = title_of(content, self._project)
        return title if content[0] in ("tier", "feature") else f"the {content[0]} {title}"
