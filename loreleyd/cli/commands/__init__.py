"""The commands. Every one is imported at each start, so heavy imports stay inside functions."""
