"""Measures, significance tests and official run files."""
