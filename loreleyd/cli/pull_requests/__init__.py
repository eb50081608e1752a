"""`propose --pr`. It runs in the user's own process, with their logins."""
