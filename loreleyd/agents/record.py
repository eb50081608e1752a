"""What is known of a call while it runs: what it said, what it spent and what went wrong."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from loreleyd.agents.pricing import Spend, price
from loreleyd.agents.provider_errors import ErrorKind
from loreleyd.agents.reset_time import stated_reset
from loreleyd.domain.usage import Meter, Usage
from loreleyd.sandbox.notes import Notes
from loreleyd.settings.agent import CallSettings
from loreleyd.text.excerpts import OUTPUT_LIMIT, head_and_tail
from loreleyd.text.sanitize import SHORTEST_SECRET, hide_values, printable, redact

LINE_LIMIT = 2000
LEAST_LINE_COST = 100  # so that a flood of short lines soon stops costing the daemon time
CUT_MARK = "[the rest of this call's output is left out]\n"
LONGEST_PAUSE = timedelta(seconds=90)  # that a CLI may sit out before it tries its provider again
NOTHING = Usage(input_tokens=0, cached_tokens=0, output_tokens=0, cost_usd=0.0)

_QUOTE = re.compile(r'(\\?")')

Number = TypeVar("Number", int, float)


class Record:
    def __init__(
        self, meter: Meter, settings: CallSettings, secrets: Callable[[], Sequence[str]]
    ) -> None:
        self.report = ""
        self.error = ""
        self.failure: ErrorKind | None = None
        self.retry_at: datetime | None = None  # if the backend gave it apart from the message
        self.completed = False  # the backend said that the agent came to its end
        self.hopeless = False  # the backend would only go on retrying
        self.capped = False  # the caller said that no more may be spent
        self.from_sandbox = Notes()
        self._meter = meter
        self._settings = settings
        self._secrets = secrets
        self._room = OUTPUT_LIMIT - len(CUT_MARK)
        self._total: Usage | None = None
        self._retries = 0  # since the last request that was answered

    @property
    def usage(self) -> Usage | None:
        """None until the backend has reported any."""
        return self._total

    @property
    def tokens(self) -> int:
        total = self._total or NOTHING
        return (total.input_tokens or 0) + (total.output_tokens or 0)

    @property
    def transcript_is_full(self) -> bool:
        return self._room < 0

    def clean(self, text: str, limit: int, *, is_json: bool = False) -> str:
        # A cut could split a key and so hide it from redaction; the first leaves room for that.
        secrets = self._secrets()  # a login that is renewed adds to them
        text = printable(hide_values(head_and_tail(text, 4 * limit + 16384), secrets))
        # Taken as a whole, a score such as "no_secret": 0.83333333 looks like a credential.
        pieces = _QUOTE.split(text) if is_json else [text]
        text = "".join(
            redact(piece, secrets) if len(piece) >= SHORTEST_SECRET else piece for piece in pieces
        )
        return head_and_tail(text, limit).strip("\n")

    def say(self, text: str) -> None:
        if self.transcript_is_full:
            return
        line = self.clean(text, LINE_LIMIT) + "\n"
        self._room -= max(len(line.encode()), LEAST_LINE_COST)
        if self.transcript_is_full:
            self._meter.transcript.append(CUT_MARK)
        elif line.strip():
            self._meter.transcript.append(line)

    def answer(self, text: str) -> None:
        """The agent's last answer is its report."""
        self.report = text
        self.say(text)

    def tool(self, name: str, arguments: object) -> None:
        values = arguments.values() if isinstance(arguments, dict) else [arguments]
        shown = self.clean(" ".join(map(str, values)), 240)
        self.say(f"> {name} {' '.join(shown.split())}".rstrip())

    def fail(self, failure: ErrorKind, message: str) -> None:
        if self.hopeless:  # what a backend says as it is being stopped is not the cause
            return
        if message != self.error:
            self.say(f"! {message}")
        self.failure, self.error = failure, message

    def retrying(self, failure: ErrorKind, message: str) -> None:
        """The backend met an error and means to try again, some of them for minutes."""
        self._retries += 1
        # With nothing paid for, the campaign's own back-off is the better place to wait.
        unserved = failure == "unavailable" and not self.tokens
        # One retry may be all that an expired login needs.
        repeated = (failure == "refused" or unserved) and self._retries > 1
        now = datetime.now(UTC)
        if repeated or (stated_reset(message, now) or now) > now + LONGEST_PAUSE:
            self.give_up(failure, message)
        else:
            self.say(f"! {message}")

    def forget_retries(self) -> None:
        """The backend has new tokens, so its earlier tries say nothing about the next."""
        self._retries = 0

    def give_up(self, failure: ErrorKind, message: str) -> None:
        """Has the call stopped, although the backend would go on."""
        self.fail(failure, message)
        self.hopeless = True

    def spend(self, spend: Spend) -> None:
        """Adds one request, priced alone, since some prices rise with a request's length."""
        cost = price(spend, self._settings.model, self._settings.prices)
        total = self._total or NOTHING
        self._retries = 0
        self._meter.usage = self._total = Usage(
            input_tokens=_sum(total.input_tokens, spend.input_tokens),
            cached_tokens=_sum(total.cached_tokens, spend.cached_tokens),
            output_tokens=_sum(total.output_tokens, spend.output_tokens),
            cost_usd=_sum(total.cost_usd, cost),
        )

    def restate(self, spends: Iterable[Spend]) -> None:
        """Replaces the running count with the backend's own totals."""
        self._total = None
        for spend in spends:
            self.spend(spend)

    def reconcile(self, totals: Sequence[Spend]) -> None:
        """Takes the backend's totals only if they show requests that the running count missed."""
        tokens = sum((total.input_tokens or 0) + (total.output_tokens or 0) for total in totals)
        if tokens > self.tokens:
            self.restate(totals)

    def note_unserved(self) -> None:
        """A call that never reached a model cost nothing, which is not the same as unknown."""
        if self._total is None:
            self._meter.usage = NOTHING


def _sum(first: Number | None, second: Number | None) -> Number | None:
    return None if first is None or second is None else first + second
