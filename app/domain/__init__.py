"""The frozen values and errors that all layers share.

A class in the schema of an MCP tool or of a language model's reply has a comment in place of a docstring, since
pydantic would put a docstring into the schema.
"""
