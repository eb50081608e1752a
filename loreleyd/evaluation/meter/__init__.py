"""Measures a command from outside its sandbox, where the candidate cannot reach the readings.

`metered` runs in the daemon. It starts `watcher` as a process of its own, with the command below
it. The watcher and all that it imports need only the standard library.
"""
