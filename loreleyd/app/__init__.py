"""The application: commands, the daemon, its admin API and its dashboard."""
