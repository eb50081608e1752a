"""The agent of backend `api`. It runs in a child process; the daemon never imports it."""
