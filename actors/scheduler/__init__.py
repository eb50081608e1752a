"""The Scheduler, and the heartbeat that keeps its host's lease."""
