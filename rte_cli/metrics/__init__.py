"""Signed, directional scores of a text constituent against a hypothesis constituent."""
