"""Proposals and rebases: work on the user's tip, beside the actors."""
