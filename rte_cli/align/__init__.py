"""Aligners, and the groups that run them."""
