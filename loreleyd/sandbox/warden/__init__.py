"""The process that stands outside each sandbox, relays its connections and holds it to its limits.

The reaper forks it, so this package uses the standard library only.
"""
