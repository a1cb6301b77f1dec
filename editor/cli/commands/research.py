"""This module defines `benchwiki research`."""

from editor.cli import terminal
from editor.cli.options import (
    AllowPrivate,
    As,
    Expect,
    Format,
    KeepGoing,
    NoCommit,
    NoInput,
    Pages,
)
from editor.cli.signing import show_signed


def research(
    pages: Pages,
    name: As = None,
    expect: Expect = None,
    keep_going: KeepGoing = False,
    no_commit: NoCommit = False,
    no_input: NoInput = False,
    allow_private: AllowPrivate = False,
    output: Format = "text",
) -> None:
    """Sign pages as their researcher. They are committed with the passages that back them.

    In a terminal, it first offers to fetch their sources, and shows their claims.
    """
    from editor.workflow import research as workflow

    with terminal.open_wiki() as wiki:
        if is_asked := terminal.can_prompt() and not no_input:
            from editor.cli.prompts.researching import confirm_research, offer_to_fetch

            if output == "text":
                offer_to_fetch(wiki, pages, allow_private=allow_private)
            confirm_research(wiki, pages, shows_claims=output == "text")
        result = workflow.research(
            wiki, pages, name=name, expect=expect or (), keep_going=keep_going, commit=not no_commit
        )
    show_signed(result, output, with_claims=not is_asked)
