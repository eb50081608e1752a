"""What a provider's error message means, and when it says that its limit ends."""

from datetime import UTC, datetime

import pytest

from loreleyd.agents.provider_errors import classify
from loreleyd.agents.reset_time import stated_reset

NOW = datetime(2026, 12, 29, 22, 0, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("message", "zone", "expected"),
    [
        ("You've hit your limit · resets 3:55am", "UTC", "2026-12-30 03:55"),
        ("You've hit your limit · resets 3:55am", "America/New_York", "2026-12-30 08:55"),
        ("You've hit your session limit · resets 11pm (UTC)", "Asia/Tokyo", "2026-12-29 23:00"),
        ("You've hit your limit · resets 12am (Europe/Oslo)", "UTC", "2026-12-29 23:00"),
        ("You've hit your limit · resets 12:10pm (Asia/Tokyo)", "UTC", "2026-12-30 03:10"),
        ("You're out of extra usage · resets Jan 2, 9am (UTC)", None, "2027-01-02 09:00"),
        ("weekly limit · resets Jan 1, 2027, 10:29am (UTC)", None, "2027-01-01 10:29"),
        ("purchase more credits or try again at Jan 1st, 2027 1:30 PM.", "UTC", "2027-01-01 13:30"),
        ("usage limit. Try again at 9:30 PM.", "Asia/Tokyo", "2026-12-30 12:30"),
        ("Your limit will reset at 2026-12-30 03:00:07", "UTC", "2026-12-30 03:00:07"),
        ("retry at 2026-12-30T09:00Z", "Asia/Tokyo", "2026-12-30 09:00"),
        ("retry at 2026-12-30T09:00:00.5+02:00", "UTC", "2026-12-30 07:00"),
        ("Please retry in 2h13m5s.", None, "2026-12-30 00:13:35"),
        ("Please try again in 500ms.", None, "2026-12-29 22:00:30.5"),
        ("Your quota will reset after 1h0m0s.", None, "2026-12-29 23:00:30"),
        ("try again in 4 days 3 hours 1 minute", None, "2027-01-03 01:01:30"),
        ("Please retry after 20 seconds.", None, "2026-12-29 22:00:50"),
        # The stated minute has begun, which does not make it tomorrow's.
        ("usage limit. Try again at 10:00 PM.", "UTC", "2026-12-29 22:01:30"),
        ("retry in 999999999 days", None, "2027-02-02 22:00:30"),
    ],
)
def test_a_limit_ends_when_the_message_says(message, zone, expected):
    assert classify(message) == "unavailable"
    assert stated_reset(message, NOW, zone) == datetime.fromisoformat(expected + "Z")


@pytest.mark.parametrize(
    "message",
    [
        "You've hit your usage limit. Try again later.",
        "connection reset 3 times",
        "retry in 3 steps",
        "resets Feb 31, 3am",
        "try again at 27:00",
        "try again at Jan 1st, 2020 10:30 AM",
    ],
)
def test_no_time_is_made_up(message):
    assert stated_reset(message, NOW, "No/Such_Zone") is None


@pytest.mark.parametrize(
    ("message", "status", "kind"),
    [
        (
            "You have reached your specified API usage limits. "
            "You will regain access on 2027-01-01 at 00:00 UTC.",
            400,
            "refused",
        ),
        ("Your workspace is out of credits. Add credits to continue.", None, "refused"),
        ("You hit your spend cap set in your workspace.", None, "refused"),
        ("You've hit your monthly spend limit", 429, "refused"),
        ("OAuth session expired and could not be refreshed", None, "refused"),
        ("Your access token could not be refreshed.", None, "refused"),
        ("You've hit your limit", None, "unavailable"),
        ("You have exhausted your daily quota on this model.", None, "unavailable"),
        (
            "Failed to refresh OAuth token: another Claude Code process is refreshing it or exited "
            "mid-refresh. If it persists close other Claude Code processes or sign in again",
            None,
            "unavailable",
        ),
        ("prompt is too long: the limit is 200000 tokens", 400, "failed"),
    ],
)
def test_account_trouble_is_told_from_a_limit_and_from_a_failure(message, status, kind):
    assert classify(message, status) == kind
