"""The studio's nodes in the form that the runtime gives its hosts."""

from pydantic.alias_generators import to_camel

from studio.timeline.nodes import Art, Fill, Label, Particles

_KINDS = {Art: "art", Label: "label", Fill: "fill", Particles: "particles"}
_PLACED = ("x", "y", "zoom", "scale_x", "scale_y", "angle", "shear")


def _fields(record, names):
    return {to_camel(name): getattr(record, name) for name in names}


def _content(content, project):
    data = {"kind": _KINDS[type(content)]} | _fields(content, content._fields)
    if isinstance(content, Particles):
        del data["source"]
        data["preset"] = next(name for name, each in project.presets.items() if each is content.preset)
        data["home"] = content.home and list(content.home)
        data["changes"] = [each._asdict() for each in content.changes]
    return data


def nodes_data(nodes, project):
    return [
        _fields(node, ("id", "layer", "depth", *_PLACED, "alpha", "tint", "blend"))
        | {
            "content": _content(node.content, project),
            "stencils": [
                _fields(each, _PLACED) | {"shape": _content(each.shape, project)} for each in node.stencils
            ],
        }
        for node in nodes
    ]
