"""A logical form for each sentence, axioms for the pair's words, and a solver (chapter §1.4.4)."""
