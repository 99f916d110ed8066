"""The templates of the picture and the page, in which every value is escaped."""

from functools import cache, partial
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, FunctionLoader, StrictUndefined


def _source(package: str, name: str) -> str | None:
    file = files(package) / "markup" / name
    return file.read_text("utf-8") if file.is_file() else None


@cache
def _environment(package: str) -> Environment:
    """A package's own templates come before the flow document's."""
    loaders = [FunctionLoader(partial(_source, each)) for each in (package, "studio.documents")]
    environment = Environment(
        loader=ChoiceLoader(loaders),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    environment.filters["kind"] = lambda value: type(value).__name__
    return environment


def render(template: str, package: str = "studio.documents", /, **values: object) -> str:
    return _environment(package).get_template(template).render(values)
