"""Events as lines for people."""

from rich.text import Text

from loreleyd import views
from loreleyd.app.progress import flattened
from loreleyd.app.terminal.words import one_line


def event_line(event: views.Event) -> Text:
    fields = " ".join(f"{key}={value}" for key, value in flattened(event.data).items())
    time = event.at.astimezone().strftime("%H:%M:%S")
    return Text.assemble((time, "dim"), " ", one_line(f"{event.type} {fields}"))
