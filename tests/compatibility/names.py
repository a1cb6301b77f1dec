"""The names by which programs call benchwiki: flags, `editor.api` and the MCP tools."""

import asyncio
import inspect
import os
import re

from editor import api

_FLAG = re.compile(r"(?m)^  (--?\w[\w-]*)(?: <(\S+)>)?")


def flags_of(wiki, command):
    """Map each flag in a command's help to its choices."""
    return dict(_FLAG.findall(wiki.ok(f"{command} --help").stdout))


def api_names():
    """Map each name in `editor.api` to a function's parameters, or a type's fields or members."""
    return {name: _parts(getattr(api, name)) for name in api.__all__}


def _parts(value):
    if inspect.isfunction(value):
        return list(inspect.signature(value).parameters)
    return list(getattr(value, "_fields", getattr(value, "__members__", ())))


def mcp_names(wiki):
    """Map each tool of each role that may write to the tool's arguments."""
    from mcp import Client, StdioServerParameters

    async def tools_of(role):
        program, *args = wiki.command_line(f"mcp --as agent --role {role}")
        server = StdioServerParameters(
            command=program, args=args, cwd=wiki.root, env={**os.environ}
        )
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
        return {f"{role} {tool.name}": list(tool.input_schema["properties"]) for tool in tools}

    return asyncio.run(tools_of("researcher")) | asyncio.run(tools_of("reviewer"))
