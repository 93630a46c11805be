"""Mail is optional: `settings.HAS_MAIL` says whether there is a server for it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sprintboard.web.errors import Unavailable

logger = logging.getLogger(__name__)


@contextmanager
def reporting_mail_failure() -> Iterator[None]:
    try:
        yield
    except OSError as error:  # smtplib's own errors are among these.
        logger.error("Mail could not be sent: %r", error)
        raise Unavailable("The mail could not be sent. The reason is in the server's log.") from error
