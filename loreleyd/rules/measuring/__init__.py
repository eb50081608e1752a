"""The statistics of side-by-side measurement: when to measure, when to stop, what to believe."""
