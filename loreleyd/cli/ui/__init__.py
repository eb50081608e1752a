"""What `loreleyd ui` serves on loopback: the dashboard, behind a one-time link."""
