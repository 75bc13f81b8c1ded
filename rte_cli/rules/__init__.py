"""The repository of lexical entailment rules: their extraction, and their priors."""
