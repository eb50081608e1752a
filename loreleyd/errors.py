"""Errors that end a command with one clear message and no traceback."""


class CampaignError(Exception):
    """The campaign cannot go on. The message says why, and what to do about it."""

    exit_status = 1


class UsageError(CampaignError):
    """The command line or the configuration is wrong."""

    exit_status = 2
