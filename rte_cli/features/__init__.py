"""Named numbers read off alignments."""
