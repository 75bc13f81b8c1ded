"""Annotators, which read text, and the views that are derived from their output."""
