"""`init`: a first campaign file, from what the repository and the host have."""
