"""Queries that only look: what operators, pages and prompts are shown."""
