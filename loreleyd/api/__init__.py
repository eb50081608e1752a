"""The admin API: its server, its routes and its client."""
