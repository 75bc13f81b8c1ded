"""Measurements behind the manual's figures: speed, memory and accuracy."""
