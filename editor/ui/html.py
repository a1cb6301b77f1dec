"""Fills the Jinja templates of every HTML page. `review/page.html` is in `review/templates/`."""

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from editor.ui import changes
from editor.ui.controls import in_desk_words
from editor.ui.lines import visible

if TYPE_CHECKING:
    from jinja2 import Environment


def render_page(template: str, /, **values: Any) -> str:
    """Fill a template with the values, which are escaped as text."""
    return visible(_environment().get_template(template).render(values))


@cache
def stylesheet() -> str:
    """Return the shared styles, for a server or a site to give as one file."""
    return render_page("ui/benchwiki.css")


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    environment = Environment(
        loader=FunctionLoader(_source),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["change_wording"] = changes
    environment.filters["in_desk_words"] = in_desk_words
    return environment


def _source(template: str) -> str:
    feature, _, name = template.partition("/")
    return files(f"editor.{feature}").joinpath(f"templates/{name}").read_text("utf-8")
