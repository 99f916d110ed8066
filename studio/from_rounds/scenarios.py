"""The few rounds that between them show all that a survey found."""

from itertools import islice
from operator import attrgetter

from studio.from_rounds.highlights import NO_WIN, Highlight, near_miss
from studio.from_rounds.survey import Survey
from studio.play.browsing.wager import Wager
from studio.project.flow.parts.reels import Anticipation
from studio.project.names import unused_name
from studio.project.scenario import Scenario
from studio.rounds.cards import CardRound
from studio.rounds.covering import covering

MOST_SCENARIOS = 40


def covering_scenarios(survey: Survey, anticipation: Anticipation, stake: int) -> dict[str, Scenario]:
    miss = near_miss(anticipation.required - 1)

    def is_unwanted(highlight: Highlight) -> bool:
        return (highlight.name == miss.name and not (anticipation.enabled and highlight == miss)) or (
            bool(highlight.field) and not survey.is_a_choice(highlight.field)
        )

    wanted = [
        (highlight, each) for highlight, each in sorted(survey.examples.items()) if not is_unwanted(highlight)
    ]
    own = {highlight: example for highlight, example in wanted if not highlight.spare}
    spare = {highlight: example for highlight, example in wanted if highlight.spare}
    chosen = own | covering(spare, attrgetter("highlights"), own.values())
    scenarios: dict[str, Scenario] = {}
    for highlight, example in islice(chosen.items(), MOST_SCENARIOS):
        source = f"Round {example.round.id[:80]}{f' of {example.mode}' if example.mode else ''}"
        scenario = Scenario(about=f"{highlight.about}. {source}.", round=example.round)
        scenarios[unused_name(highlight.name, scenarios)] = _with_a_bet(scenario, highlight != NO_WIN, stake)
    return dict(sorted(scenarios.items()))


def _with_a_bet(scenario: Scenario, wins: bool, stake: int) -> Scenario:
    """A card record holds none."""
    if not isinstance(deal := scenario.round, CardRound):
        return scenario
    offered = (hand for hand, each in enumerate(deal.stages["hole"]) if each.odds)
    hand = next((hand for hand in offered if (hand in deal.winners) == wins), None)
    return scenario if hand is None else Wager(hand, "hole", stake).placed_on(scenario)
