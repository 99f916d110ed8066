"""A flowchart as states, decisions and the edges between them."""

from collections import deque
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

from studio.documents.chart.lanes import lanes_of
from studio.documents.chart.parts import Branch, Call, Jump, Lane, Loop, Parts, State
from studio.project.project import Project
from studio.timeline.phases import Phase

_LooseEnds: TypeAlias = list[tuple[str, str]]
"""The source and label of each edge that has yet to find its target."""
_Way: TypeAlias = "tuple[State | None, _Way] | None"
"""States, from the last back."""
PER_STATE, _OFF_THE_CHART = 10**4, 10**9


class Edge(NamedTuple):
    source: str
    target: str
    label: str


class Flowchart:
    def __init__(self, project: Project) -> None:
        self.lanes: Sequence[Lane] = lanes_of(project)
        self.states: dict[str, State] = {}
        self.decisions: dict[str, str] = {}
        """Each one's question, by its id."""
        self.anywhere: dict[str, str] = {}
        """The titles of the ends that stand for wherever play came from, by their ids."""
        self.calls: dict[str, Call] = {}
        self.members: dict[str, list[str]] = {}
        """The ids in each lane. Play enters a lane at the first."""
        self.edges: list[Edge] = []
        self._returns: dict[str, str] = {}
        """The id of each lane's way back."""
        self._distances: dict[str, dict[str, int]] = {}
        for lane in self.lanes:
            self._lane = self.members[lane.id] = []
            from_anywhere = bool(lane.parts) and isinstance(lane.parts[0], str)
            ends = self._follow(lane.parts, self._any_state("Any state", []) if from_anywhere else [])
            if ends or not lane.parts:
                self._returns[lane.id] = self._any_state("Back", ends)[0][0]

    def states_of(self, phases: Iterable[Phase]) -> list[State | None]:
        """For each phase. One that is drawn in several places is at the one that its neighbours lead to."""
        ways: dict[str, tuple[int, _Way]] = {"": (0, None)}
        """The cheapest to each place of the latest phase."""
        for phase in phases:
            if not (
                places := [each for each in self._places.get(phase.name, ()) if each.within in phase.path]
            ):
                places = self._places.get(phase.name, [])
            if not places or phase.name == "recovery":
                ways = {at: (cost, (next(iter(places), None), way)) for at, (cost, way) in ways.items()}
                continue
            longest = max(len(each.within) for each in places)
            # Of two places on one way, the round comes to the nearer first.
            before, ways, weight = ways, {}, 2 if places[1:] else 1
            for state in (each for each in places if len(each.within) == longest):
                costs = {at: cost + weight * self.distance(at, state.id) for at, (cost, _) in before.items()}
                best = min(costs, key=costs.__getitem__)
                ways[state.id] = costs[best], (state, before[best][1])
        found, (_, way) = [], min(ways.values(), key=lambda each: each[0])
        while way:
            state_there, way = way
            found.append(state_there)
        return found[::-1]

    def distance(self, source: str, target: str) -> int:
        """`PER_STATE` for each state between them, and 1 for anything else."""
        if source not in self._distances:
            found = self._distances[source] = {}
            waiting = deque((each, 0) for each in self._onward.get(source, ()))
            while waiting:
                name, cost = waiting.popleft()
                if cost < found.get(name, _OFF_THE_CHART):
                    found[name] = cost
                    further = cost + (PER_STATE if name in self.states else 1)
                    waiting += ((each, further) for each in self._onward.get(name, ()))
        return self._distances[source].get(target, _OFF_THE_CHART)

    @cached_property
    def _places(self) -> dict[str, list[State]]:
        places: dict[str, list[State]] = {}
        for state in self.states.values():
            places.setdefault(state.phase, []).append(state)
        return places

    @cached_property
    def _onward(self) -> dict[str, list[str]]:
        """With the ways into each lane, and back from it."""
        onward = {name: [self.members[call.target][0]] for name, call in self.calls.items()}
        for source, target, _ in self.edges:
            start = self._returns[self.calls[source].target] if source in self.calls else source
            onward.setdefault(start, []).append(target)
        return onward

    def _follow(self, parts: Parts, ends: _LooseEnds) -> _LooseEnds:
        for part in parts:
            match part:
                case str():
                    ends = [(source, part) for source, _ in ends]
                case State():
                    self.states[part.id] = part
                    ends = self._add(part.id, ends)
                    if part.repeats:
                        self._join([(part.id, "for each")], part.id)
                case Branch():
                    fork = self._decide(part.question, ends)
                    ends = [end for arm in part.arms for end in self._follow(arm or ("no",), fork)]
                case Loop():
                    ((decision, _),) = self._decide(part.question, ends)
                    self._join(self._follow(part.body, [(decision, part.again)]), decision)
                    ends = [(decision, "done")]
                case Call():
                    self.calls[name := f"/call{len(self.calls) + 1}"] = part
                    ends = self._add(name, ends)
                case Jump(target=""):
                    self._any_state(part.title, ends)
                    ends = []
                case Jump():
                    self._join(ends, part.target)
                    ends = []
        return ends

    def _decide(self, question: str, ends: _LooseEnds) -> _LooseEnds:
        self.decisions[name := f"/q{len(self.decisions) + 1}"] = question
        return self._add(name, ends)

    def _any_state(self, title: str, ends: _LooseEnds) -> _LooseEnds:
        self.anywhere[name := f"/any{len(self.anywhere) + 1}"] = title
        return self._add(name, ends)

    def _add(self, name: str, ends: _LooseEnds) -> _LooseEnds:
        self._lane.append(name)
        self._join(ends, name)
        return [(name, "")]

    def _join(self, ends: _LooseEnds, target: str) -> None:
        self.edges += [Edge(source, target, label) for source, label in ends]
