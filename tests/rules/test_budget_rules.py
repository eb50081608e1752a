from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest

from loreleyd.domain.budget import Budget, Limits, Provider, Spending
from loreleyd.domain.job import Job
from loreleyd.domain.usage import AgentReply, CallRequest, Reservation, Usage
from loreleyd.rules import budget as rules
from loreleyd.rules.budget import Wait

NOW = datetime(2027, 1, 1, tzinfo=UTC)
CALL = CallRequest(id=uuid4(), phase="coding", attempt=1, backend="codex", provider="openai")
OK, LIMITED = AgentReply(status="ok"), AgentReply(status="unavailable", error="429")


def later(seconds):
    return NOW + timedelta(seconds=seconds)


def dollars(cap, **spent):
    return Budget(limits=Limits(max_cost_usd=cap), spending=Spending(**spent))


def tokens(cap, **spent):
    return Budget(limits=Limits(max_tokens=cap), spending=Spending(**spent))


def backing_off(provider):
    return Budget(providers={provider: Provider(backoff_until=later(30))})


@pytest.mark.parametrize(
    ("budget", "in_flight", "answer"),
    [
        (Budget(), [Reservation()], Reservation()),
        (dollars(10), [], Reservation()),
        (dollars(10), [Reservation()], Wait()),  # nothing yet says what a call costs
        (dollars(10, cost_usd=8, dearest_usd=2), [], Reservation(2)),
        (dollars(0.3, cost_usd=0.1 + 0.1, dearest_usd=0.1), [], Reservation(0.1)),
        (dollars(10, cost_usd=7, dearest_usd=2), [Reservation(2)], Wait()),
        (dollars(10, cost_usd=9, dearest_usd=2), [], "max_cost_usd ($10) leaves no room for more"),
        (dollars(10, held_usd=10), [], "max_cost_usd ($10) leaves no room for more"),
        (tokens(650, tokens=500, dearest_tokens=100), [], Reservation(0, 100)),
        (tokens(650, tokens=500, dearest_tokens=100), [Reservation(0, 100)], Wait()),
        (tokens(9, tokens=6, dearest_tokens=4), [], "max_tokens (9) leaves no room for more"),
        (
            Budget(limits=Limits(max_hours=1), spending=Spending(seconds=3600)),
            [],
            "max_hours (1) is spent",
        ),
        (backing_off("openai"), [], Wait(30)),
        (backing_off("anthropic"), [], Reservation()),
    ],
)
def test_whether_a_call_is_made(budget, in_flight, answer):
    assert rules.admit_call(budget, CALL, in_flight, NOW) == answer


@pytest.mark.parametrize(
    ("spent", "running", "planned", "starts"),
    [
        (8, 0, False, True),
        (9, 0, False, False),  # its plan would fit, and its coding would not
        (9, 0, True, True),
        (6, 1, False, True),
        (7, 1, False, False),
    ],
)
def test_a_job_starts_only_if_it_and_those_running_can_be_finished(spent, running, planned, starts):
    jobs = [Job(kind="seed", base_commit="r", status="running", needs_agent=True)] * running
    refusal = rules.job_refusal(dollars(10, cost_usd=spent, dearest_usd=1), jobs, planned=planned)
    assert (refusal is None) == starts


@pytest.mark.parametrize(
    ("usage", "finished", "spending"),
    [
        (
            Usage(input_tokens=7, output_tokens=3, cost_usd=1),
            True,
            Spending(cost_usd=1, tokens=10, dearest_usd=1, dearest_tokens=10),
        ),
        (Usage(), True, Spending(held_usd=2, held_tokens=50, unpriced_calls=1)),
        (Usage(input_tokens=0, cost_usd=0), False, Spending()),
    ],
)
def test_what_a_call_is_charged(usage, finished, spending):
    assert rules.charged(Spending(), usage, Reservation(2, 50), finished=finished) == spending


def test_the_clock_counts_only_the_time_in_which_a_job_ran():
    spent = Spending()
    for seconds, running in [(0, True), (10, True), (15, False), (500, True), (501, False)]:
        spent = rules.clocked(spent, later(seconds), running=running)
    assert spent == Spending(seconds=16)


@pytest.mark.parametrize(
    ("before", "reply", "failures", "until"),
    [
        (Provider(), LIMITED, 1, later(2)),
        (Provider(failures_in_a_row=3), LIMITED, 4, later(16)),
        (Provider(failures_in_a_row=30), LIMITED, 31, later(900)),
        (Provider(failures_in_a_row=1, backoff_until=later(1)), LIMITED, 1, later(1)),
        (Provider(), AgentReply(status="unavailable", retry_at=later(18_000)), 0, later(18_002)),
        (Provider(failures_in_a_row=3), AgentReply(status="failed"), 3, None),
        (Provider(failures_in_a_row=3, backoff_until=NOW), OK, 0, None),
        (Provider(failures_in_a_row=1, backoff_until=later(1)), OK, 1, later(1)),
    ],
)
def test_how_long_a_provider_is_left_alone(before, reply, failures, until):
    after = rules.provider_after(before, reply, NOW)
    assert (after.failures_in_a_row, after.backoff_until) == (failures, until)


def failing(times, *, has_answered):
    provider = Provider(failures_in_a_row=times, has_answered=has_answered)
    return Budget(providers={"openai": provider})


@pytest.mark.parametrize(
    ("budget", "reply", "reason"),
    [
        (Budget(), OK, None),
        (Budget(), AgentReply(status="refused", error="no credit"), "refused the codex agent"),
        (failing(5, has_answered=False), LIMITED, "unavailable 5 times"),
        (failing(39, has_answered=True), LIMITED, None),
        (failing(40, has_answered=True), LIMITED, "unavailable 40 times"),
        (dollars(10), OK, "could not be priced"),
        (dollars(10), LIMITED, None),
        (tokens(10), OK, "reported no tokens"),
    ],
)
def test_what_stops_the_spending(budget, reply, reason):
    found = rules.reason_to_halt(budget, CALL, reply, Usage())
    assert reason in found if reason else found is None


@pytest.mark.parametrize(
    ("budget", "in_flight", "is_passed"),
    [
        (Budget(), [Usage(cost_usd=99)], False),
        (dollars(10, cost_usd=6), [Usage(cost_usd=4), Usage()], False),
        (dollars(10, cost_usd=6), [Usage(cost_usd=4), Usage(cost_usd=0.01)], True),
        (dollars(10, held_usd=6), [Usage(cost_usd=5)], True),
        (tokens(100, tokens=60), [Usage(input_tokens=30, output_tokens=10)], False),
        (tokens(100, tokens=60), [Usage(input_tokens=30, output_tokens=11)], True),
    ],
)
def test_when_running_calls_have_passed_a_cap(budget, in_flight, is_passed):
    assert rules.passes_cap(budget, in_flight) == is_passed
