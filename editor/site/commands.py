"""Defines `site`."""

from pathlib import Path
from typing import Annotated

import typer

from editor.ui import terminal
from editor.ui.options import Format


def site(
    release: Annotated[Path, typer.Argument(metavar="RELEASE", help="A release's folder.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write; site/ by default.")
    ] = None,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that the site will have.")
    ] = None,
    output: Format = "text",
) -> None:
    """Build a site for readers. It is static, and made from a release alone."""
    from editor.site.jobs import build_site
    from editor.site.views.lists import RENDERER
    from editor.site.views.result import site_json, site_text

    result = build_site(release, RENDERER, out=out or "site", base_url=base_url)
    terminal.show_as(output, site_text(result), site_json(result))
