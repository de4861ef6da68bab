"""Times as people write them. Anything that could mean two moments is refused."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from dateutil import parser, tz

_ZONE_AT_END = re.compile(r"\s([A-Za-z]+(?:/[A-Za-z_+-]+\d*)+)$")
_UTC_BEFORE_OFFSET = re.compile(r"(?:UTC|GMT)\s*(?=[+-]\d)")  # dateutil would flip the sign.
_EXAMPLE = '"2027-01-15 23:59"'


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(f'{name!r} is not a time zone. Name one like "Europe/Paris"') from None


def moment(text: str, zone: tzinfo | None) -> datetime:
    """The moment that `text` names, in `zone` unless it has its own. Raises ValueError."""
    text = text.strip()
    if named := _ZONE_AT_END.search(text):
        text, zone = text[: named.start()], zone_named(named[1])
    time = _read(text)
    if time.tzinfo:
        return time
    if zone is None:
        raise ValueError(
            f'{text!r} has no time zone. Set timezone = "America/New_York", or your own, '
            "at the top of term.toml"
        )
    time = time.replace(tzinfo=zone)
    if time.utcoffset() != time.replace(fold=1).utcoffset():
        happens = "happens twice" if tz.datetime_exists(time) else "does not happen"
        raise ValueError(f"{text!r} {happens} in {zone}, as the clocks change. Add its offset")
    return time


def _read(text: str) -> datetime:
    spelled = _UTC_BEFORE_OFFSET.sub(" ", text)
    year_first = bool(re.match(r"\d{4}", text))
    try:
        # Whatever the text leaves open differs between these two readings.
        one, other = (
            parser.parse(spelled, default=default, dayfirst=day_first, tzinfos=_offset)
            for default, day_first in (
                (datetime(2000, 1, 1, 0), False),
                (datetime(2004, 3, 2, 1), not year_first),
            )
        )
    except (parser.ParserError, OverflowError):
        raise ValueError(f"{text!r} is not a date and time. Write it like {_EXAMPLE}") from None
    except LookupError as error:
        raise ValueError(
            f"{error} can mean more than one time zone. Give an offset such as -05:00"
        ) from None
    if one.date() != other.date():
        raise ValueError(f"{text!r} could be more than one day. Write it like {_EXAMPLE}")
    if one != other:
        raise ValueError(f"{text!r} has no time of day. Write it like {_EXAMPLE}")
    return one


def _offset(abbreviation: str | None, seconds: int | None) -> tzinfo | None:
    if seconds is not None:
        return timezone(timedelta(seconds=seconds))
    if abbreviation:
        raise LookupError(abbreviation)
    return None


def between(start: datetime, end: datetime) -> timedelta:
    # Within one zone, Python subtracts clock readings and misses a change of the clocks.
    return end.astimezone(UTC) - start.astimezone(UTC)
