"""Coding agents: their backends and their prompts."""
