"""The evaluator contract. Importing it needs only the standard library."""
