"""Reads what benchmark and test tools print and write. `StepReader` is the way in."""
