"""[notify]"""

from loreleyd.settings.base import Argv, Seconds, Section


class NotifySettings(Section):
    command: Argv | None = None
    """Run for a verified gain, a halt and the budget's end. It reads the event as JSON."""
    timeout_seconds: Seconds = 30
    """When that command is ended."""
