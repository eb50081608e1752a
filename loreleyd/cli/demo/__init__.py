"""A whole campaign that needs no key and no network."""
