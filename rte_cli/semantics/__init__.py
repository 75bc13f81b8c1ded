"""The one reading of a parse for its meaning: typed clauses and noun phrases over one lexicon."""
