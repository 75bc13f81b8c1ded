"""Experiments in Recognizing Textual Entailment."""

__version__ = "0.3.0"
