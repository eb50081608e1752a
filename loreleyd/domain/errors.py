"""Errors that end a command with one clear message and no traceback."""


class CampaignError(Exception):
    """The campaign cannot go on. The message says why, and what to do about it."""

    exit_status = 1


class UsageError(CampaignError):
    """The command line or the configuration is wrong."""

    exit_status = 2


class Invalid(UsageError):
    """An operator's request makes no sense, whatever the campaign's state."""


class NotFound(UsageError):
    """An operator named a job or a commit that the campaign does not have."""


class WrongState(CampaignError):
    """An operator's request cannot be carried out as the campaign now stands."""
