"""The names by which programs call benchwiki: flags, `editor.api` and the MCP tools.

A function, type or tool is described by what it `offers`, which may only grow, and by what it
`requires`, which may only shrink.
"""

import asyncio
import dataclasses
import enum
import inspect
import json
import re

from mcp import Client

from editor import api
from editor.mcp.server import Server
from editor.ui.tools import Session
from tests.support.wiki import PROJECT

_FLAG = re.compile(r"(?m)^  (--?\w[\w-]*)(?: <(\S+)>)?")
_ROLES = ("reader", "researcher", "reviewer")
_MCP_TOUR = {
    "queue": {},
    "list_pages": {},
    "search": {"words": "sums"},
    "show": {"page": "discussed"},
    "claims": {"page": "sums"},
    "read_source": {"url": "https://example.org/none"},
}


def flags_of(wiki, command):
    """Map each flag in a command's help to its choices."""
    return dict(_FLAG.findall(wiki.ok(f"{command} --help").stdout))


def api_names():
    """Describe each function and type in `editor.api`."""
    documented = set(re.findall(r"`\.(\w+)", (PROJECT / "docs/reference/api.md").read_text()))
    found = {name: getattr(api, name) for name in api.__all__} | {"Wiki.open": api.Wiki.open}
    return {
        name: _type(value, documented) if inspect.isclass(value) else _function(value)
        for name, value in found.items()
    }


def _function(function):
    parameters = inspect.signature(function).parameters.values()
    return {
        "offers": [p.name for p in parameters if p.kind is not p.POSITIONAL_ONLY]
        + [f"{p.name} at {n}" for n, p in enumerate(parameters) if p.kind < p.KEYWORD_ONLY],
        "requires": [p.name for p in parameters if p.default is p.empty],
    }


def _type(kind, documented):
    if issubclass(kind, enum.Enum):
        offers = [f"{member.name} = {member.value}" for member in kind]
    else:
        fields = (
            [f.name for f in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
        )
        offers = sorted({*getattr(kind, "_fields", fields), *documented.intersection(dir(kind))})
    return {"offers": offers, "requires": []}


def mcp_names(wiki):
    """Describe each tool of each role."""
    return {
        f"{role} {tool.name}": {
            "offers": list(tool.input_schema["properties"]),
            "requires": tool.input_schema.get("required", []),
        }
        for role in _ROLES
        for tool in asyncio.run(_server(wiki, role).list_tools())
    }


def mcp_answers(wiki):
    """Return what a reviewer's tools that change nothing answer."""

    async def take_tour():
        async with Client(_server(wiki, "reviewer")) as client:
            results = {tool: await client.call_tool(tool, args) for tool, args in _MCP_TOUR.items()}
        return {tool: json.loads(result.content[0].text) for tool, result in results.items()}

    return asyncio.run(take_tour())


def _server(wiki, role):
    return Server(Session(wiki.root, "agent"), role)
