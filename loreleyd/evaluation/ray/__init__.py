"""Evaluation on a Ray cluster: `remote` in the daemon, `driver` in its child, `node` far away.

Only the driver imports `ray`, so the daemon neither pays for it nor can be hung by it.
"""
