"""Readers, writers and the catalogue of corpora."""
