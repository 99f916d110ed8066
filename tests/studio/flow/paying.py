from studio.base.model import validate
from studio.project.scenario import Scenario
from tests.samples import sample


def paying(bets):
    """The slot's line win, made to pay this many times its bet."""
    data = sample("slot").scenarios["line-win"].model_dump(mode="json")
    result, spin = data["round"], data["round"]["spin"]
    (step,) = spin["steps"]
    (win,) = step["wins"]
    result["payout"] = spin["win"] = spin["total"] = step["spin_win"] = win["amount"] = bets * result["bet"]
    return validate(Scenario, data)
