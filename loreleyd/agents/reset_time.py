"""Reads, from a provider's error message, when its limit ends.

Each CLI words it in its own way: "resets 3:55am (Europe/Oslo)", "try again at Jan 1st, 2027
10:30 AM", "regain access on 2027-01-01 at 00:00 UTC", "retry in 2h13m5.5s".
"""

import contextlib
import re
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

LONGEST_WAIT = timedelta(days=35)  # no provider's limit lasts longer than a month
# Messages leave out the seconds, and clocks differ, so a limit can outlast its stated time a bit.
JUST_PASSED = timedelta(minutes=5)
SHORT_WAIT = timedelta(minutes=1)

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_SECONDS_IN = {"ms": 0.001, "d": 86400, "h": 3600, "m": 60, "s": 1}

_LEAD = r"\b(?:resets?|try again|retry|regain access|available again)"
_AMOUNT = r"(\d{1,9}(?:\.\d{1,12})?) ?(ms|d|h|m|s)(?:ays?|ours?|rs?|in(?:ute)?s?|ec(?:ond)?s?)?"
_DURATION = re.compile(
    rf"{_LEAD} (?:in|after) (?P<amounts>(?:{_AMOUNT}(?![a-z])(?:,? (?:and )?)?)+)", re.IGNORECASE
)
_MOMENT = re.compile(
    rf"{_LEAD}(?: at| on| after)? "
    r"(?:(?P<iso_date>\d{4}-\d\d-\d\d)(?:T| at | )"
    rf"|(?P<month>{'|'.join(_MONTHS)})[a-z]* (?P<day>\d\d?)(?:st|nd|rd|th)?"
    r"(?:,? (?P<year>\d{4}))?,? (?:at )?)?"
    r"(?P<hour>\d\d?)(?=:\d\d|\s?[ap]m)(?::(?P<minute>\d\d))?(?::(?P<second>\d\d)(?:\.\d+)?)?"
    r"(?:\s?(?P<half>[ap]m))?"
    r"(?: ?(?:UTC|GMT)?(?P<offset>[+-]\d\d:?\d\d)|(?P<utc>Z\b| UTC| GMT)| \((?P<zone>[\w/+-]+)\))?",
    re.IGNORECASE,
)


def states_a_reset(message: str) -> bool:
    return bool(_DURATION.search(message) or _MOMENT.search(message))


def stated_reset(message: str, now: datetime, zone_name: str | None = None) -> datetime | None:
    """`zone_name` is the TZ of the program that wrote the message; by default it is ours."""
    if found := _DURATION.search(message):
        amounts = re.findall(_AMOUNT, found["amounts"].lower())
        return after(sum(float(number) * _SECONDS_IN[unit] for number, unit in amounts), now)
    if found := _MOMENT.search(message):
        with contextlib.suppress(ValueError, OverflowError):  # no such day or hour
            for moment in _readings(found, now, _zone_of(found, zone_name)):
                if moment > now - JUST_PASSED:
                    return after((moment - now).total_seconds(), now) or now + SHORT_WAIT
    return None


def after(seconds: float, now: datetime) -> datetime | None:
    """None unless that is in the future. A wait past all reason is cut short."""
    if not seconds > 0:
        return None
    return now + timedelta(seconds=min(seconds, LONGEST_WAIT.total_seconds()))


def _readings(found: re.Match[str], now: datetime, zone: tzinfo | None) -> list[datetime]:
    """What the words can mean, the earliest first, when they leave out the year or the day."""
    today = now.astimezone(zone).replace(tzinfo=None, microsecond=0)
    if found["iso_date"]:
        days = [datetime.fromisoformat(found["iso_date"])]
    elif found["month"]:
        month, day = _MONTHS.index(found["month"].lower()) + 1, int(found["day"])
        year = int(found["year"] or today.year + (month < today.month))
        days = [today.replace(year=year, month=month, day=day)]
    else:
        days = [today + timedelta(days=ahead) for ahead in (-1, 0, 1)]
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if found["half"]:
        hour = hour % 12 + (12 if found["half"].lower() == "pm" else 0)
    return [
        day.replace(hour=hour, minute=minute, second=second, tzinfo=zone).astimezone(UTC)
        for day in days
    ]


def _zone_of(found: re.Match[str], default_name: str | None) -> tzinfo | None:
    """None stands for this machine's zone."""
    if found["utc"] or found["zone"] == "UTC":
        return UTC
    if found["offset"]:
        return datetime.strptime(found["offset"], "%z").tzinfo
    for name in filter(None, (found["zone"], default_name)):
        with contextlib.suppress(ZoneInfoNotFoundError, ValueError, OSError):
            return ZoneInfo(name.removeprefix(":"))
    return None
