"""Serves the jobs to agents as MCP tools. It holds no rules."""
