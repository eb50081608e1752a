"""Why an operator's request is turned down. Raising one rolls its transaction back."""

from loreleyd.errors import CampaignError, UsageError


class Invalid(UsageError):
    """The request makes no sense, whatever the campaign's state."""


class NotFound(UsageError):
    pass


class WrongState(CampaignError):
    pass
