"""When an interrupted download is tried again, after what wait, and when it is given up."""

import logging
from time import sleep

import tenacity

from panlex_mwe.downloads.attempt import Interruption, PartialFile, Unreachable

log = logging.getLogger(__name__)

# A download is given up after this many attempts in a row that bring no bytes, which takes about
# four minutes, or after this many that get no further into the file than an earlier one did.
EMPTY_ATTEMPTS = 10
STALLED_ATTEMPTS = 30
_FIRST_WAIT_SECONDS = 0.5
_LONGEST_WAIT_SECONDS = 60
_LONGEST_RETRY_AFTER_SECONDS = 3600
_SHORTEST_LOGGED_WAIT_SECONDS = 2


def complete(part: PartialFile, name: str) -> None:
    """Download the rest of a file, trying again for as long as there is headway.

    Args:
        part: What has arrived so far.
        name: What messages call the file.

    Raises:
        Interruption: The attempts stopped making headway. What has arrived is kept.
        DataError: The server gave an answer that waiting will not change.
    """
    policy = _Policy(part, name)
    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(Interruption),
        after=policy.record,
        stop=policy.should_stop,
        wait=policy.seconds_to_wait,
        before_sleep=policy.log_wait,
        sleep=sleep,
        reraise=True,
    )
    retrying(part.request_rest)


class _Policy:
    """The callbacks for tenacity, which count failures since the last headway and not in all."""

    def __init__(self, part: PartialFile, name: str) -> None:
        self._part, self._name = part, name
        self._furthest = self._empty = self._stalled = 0
        self._error = Interruption("")

    def record(self, state: tenacity.RetryCallState) -> None:
        error = state.outcome.exception() if state.outcome else None
        assert isinstance(error, Interruption)
        self._error = error
        self._empty = 0 if self._part.received else self._empty + 1
        self._stalled = 0 if self._part.size > self._furthest else self._stalled + 1
        self._furthest = max(self._furthest, self._part.size)

    def should_stop(self, state: tenacity.RetryCallState) -> bool:
        if self._error.retry_after > _LONGEST_RETRY_AFTER_SECONDS:
            minutes = self._error.retry_after / 60
            raise Interruption(f"{self._error}, and asks for a wait of {minutes:,.0f} minutes")
        # With no network at all, the user should not have to sit through the waits.
        offline = isinstance(self._error, Unreachable) and state.attempt_number == 1
        return offline or self._empty >= EMPTY_ATTEMPTS or self._stalled >= STALLED_ATTEMPTS

    def seconds_to_wait(self, state: tenacity.RetryCallState) -> float:
        backoff = min(_FIRST_WAIT_SECONDS * 2.0**self._empty, _LONGEST_WAIT_SECONDS)
        return max(backoff, self._error.retry_after)

    def log_wait(self, state: tenacity.RetryCallState) -> None:
        if (seconds := state.upcoming_sleep) >= _SHORTEST_LOGGED_WAIT_SECONDS:
            log.info("%s: %s; trying again in %.0f s", self._name, self._error, seconds)
