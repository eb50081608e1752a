"""The private repository, pooled checkouts and the remote."""
