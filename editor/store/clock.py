"""The time, in UTC."""

import os
from datetime import UTC, datetime

from editor.errors import UsageError
from editor.text import quoted


def now() -> datetime:
    return datetime.now(UTC)


def build_time() -> datetime:
    if not (epoch := os.environ.get("SOURCE_DATE_EPOCH")):
        return now().replace(microsecond=0)
    try:
        return datetime.fromtimestamp(int(epoch), UTC)
    except (ValueError, OverflowError, OSError):
        message = f"SOURCE_DATE_EPOCH is {quoted(epoch)}, which is not a time"
        raise UsageError(message, "Set it to seconds since 1970, or unset it.") from None
