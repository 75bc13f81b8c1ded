"""Sources of directed lexical rules."""
