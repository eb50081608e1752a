"""Takes a campaign's result apart into the changes that are worth a review."""
