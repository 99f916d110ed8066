"""A flowchart as Mermaid's text."""

import re

from studio.documents.chart.graph import Flowchart

# Mermaid reads `direction TB` as a statement even inside a quoted label.
_MEANINGFUL = re.compile(r"[^\w ,?×]|_|(?<=direction) ")


def mermaid_text(chart: Flowchart) -> str:
    shapes = {
        **{name: f"[{_quoted(state.label)}]" for name, state in chart.states.items()},
        **{name: f"{{{_quoted(question)}}}" for name, question in chart.decisions.items()},
        **{name: f"([{_quoted(title)}])" for name, title in chart.anywhere.items()},
        **{name: f"[[{_quoted(call.title)}]]" for name, call in chart.calls.items()},
    }
    # A phase may have a name that Mermaid keeps for itself, such as `end`.
    ids = {name: f"n{number}" for number, name in enumerate(shapes, 1)}
    lines = []
    for number, lane in enumerate(chart.lanes, 1):
        nodes = (f"    {ids[name]}{shapes[name]}" for name in chart.members[lane.id])
        lines += [f"subgraph lane{number}[{_quoted(lane.title)}]", *nodes, "end"]
    for source, target, label in chart.edges:
        lines.append(f"{ids[source]} -->{f'|{_quoted(label)}|' if label else ''} {ids[target]}")
    return "\n    ".join(["flowchart TD", *lines])


def _quoted(text: str) -> str:
    return '"' + _MEANINGFUL.sub(lambda found: f"#{ord(found[0])};", text) + '"'
