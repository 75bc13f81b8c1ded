"""From an answer and its sources to the statements that a judge reads, each with its evidence."""
