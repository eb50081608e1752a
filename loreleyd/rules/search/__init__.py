"""Descriptors, the archive and the sampling policies. Pure: no I/O."""
