"""A file for each construction. `analysis` lists them in the order in which they read."""
