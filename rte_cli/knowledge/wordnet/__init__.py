"""WordNet 3.0, and the wordnets of other languages that share its synsets."""
