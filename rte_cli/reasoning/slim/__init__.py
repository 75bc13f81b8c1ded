"""SLIM (Roth and Sammons 2007): statements, their operators, and a lenient comparator."""
