"""Experiments in Recognizing Textual Entailment."""

__version__ = "0.1.0"
