"""A run makes millions of small objects with few cycles, so it looks for cycles less often."""

GC_THRESHOLD = (1_000_000, 20, 100)
