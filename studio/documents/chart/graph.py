"""A flowchart as states, decisions and the edges between them."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from studio.documents.chart.games import lanes_of
from studio.documents.chart.parts import Branch, Jump, Lane, Loop, Parts, State
from studio.project.project import Project
from studio.timeline.phases import Phase

_LooseEnds: TypeAlias = list[tuple[str, str]]
"""The source and label of each edge that has yet to find its target."""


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
        """The titles of the ends that stand for any state, by their ids."""
        self.members: dict[str, list[str]] = {}
        """The ids in each lane. Play enters a lane at the first."""
        self._edges: list[Edge] = []
        for lane in self.lanes:
            self._lane = self.members[lane.id] = []
            from_anywhere = isinstance(lane.parts[0], str)
            self._follow(lane.parts, self._any_state("Any state", []) if from_anywhere else [])
        entries = {lane: ids[0] for lane, ids in self.members.items()}
        self.edges = [edge._replace(target=entries.get(edge.target, edge.target)) for edge in self._edges]

    def state_of(self, phase: Phase) -> State | None:
        places = (each for each in self.states.values() if each.phase == phase.name)
        return max((each for each in places if each.within in phase.path), key=_depth, default=None)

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
                    first = len(self._lane)
                    ((decision, _),) = self._decide(part.question, self._follow(part.body, ends))
                    self._join([(decision, part.again)], self._lane[first])
                    ends = [(decision, "yes")]
                case Jump(target=""):
                    self._any_state(part.title, ends)
                    ends = []
                case Jump():
                    self._join(ends, part.target)
                    ends = []
        return ends

    def _decide(self, question: str, ends: _LooseEnds) -> _LooseEnds:
        self.decisions[name := f"q{len(self.decisions) + 1}"] = question
        return self._add(name, ends)

    def _any_state(self, title: str, ends: _LooseEnds) -> _LooseEnds:
        self.anywhere[name := f"any{len(self.anywhere) + 1}"] = title
        return self._add(name, ends)

    def _add(self, name: str, ends: _LooseEnds) -> _LooseEnds:
        self._lane.append(name)
        self._join(ends, name)
        return [(name, "")]

    def _join(self, ends: _LooseEnds, target: str) -> None:
        self._edges += [Edge(source, target, label) for source, label in ends]


def _depth(state: State) -> int:
    return len(state.within)
