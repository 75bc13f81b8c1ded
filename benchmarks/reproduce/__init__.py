"""Runs every shipped system on every corpus at hand, and writes the manual's figures."""
