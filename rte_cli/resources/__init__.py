"""Finding and fetching models and data."""
