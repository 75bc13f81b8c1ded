"""From features to a label."""
