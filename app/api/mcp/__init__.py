"""Offers the MCP tools, which call the HTTP API."""
