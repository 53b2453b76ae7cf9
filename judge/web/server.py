"""Running the app in a thread beside the schedule, which keeps the signals."""

import logging
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import structlog
import uvicorn

from judge.agent import Judge
from judge.errors import JudgeError
from judge.people import tasks
from judge.web.app import build

log = structlog.get_logger()

_CONNECTIONS = 100
_GRACE_SECONDS = 10


class _ToStructlog(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        log.log(record.levelno, "web server", problem=record.getMessage().strip(), exc_info=record.exc_info)


@contextmanager
def listening(judge: Judge) -> Iterator[str]:
    """Gives the address. On leaving, requests that are under way are finished."""
    logger = logging.getLogger("uvicorn")
    logger.handlers, logger.propagate = [_ToStructlog(logging.WARNING)], False
    config = uvicorn.Config(
        build(judge),
        log_config=None,
        access_log=False,  # Meta's handshake has the verify token in its URL.
        server_header=False,
        forwarded_allow_ips=list(judge.config.web.proxies),
        ws="none",
        lifespan="off",
        limit_concurrency=_CONNECTIONS,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    server = uvicorn.Server(config)
    with _bind(judge) as listener:
        # Connections inherit it. Without it, each answer's body waits 40 ms for the headers to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        host, port = listener.getsockname()[:2]
        thread = threading.Thread(target=server.run, args=[[listener]], name="web")
        thread.start()
        try:
            yield f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        finally:
            server.should_exit = True
            thread.join()
            tasks.wind_down(judge)


def _bind(judge: Judge) -> socket.socket:
    """Here and not in uvicorn, which would end its thread with no word on the cause."""
    host, port = judge.config.web.host, judge.config.web.port
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "no such host"
        remedy = f"stop what uses it, or set another `port` or `host` under [web] in {judge.config.path}"
        raise JudgeError(f"cannot listen on {host}, port {port}: {cause}; {remedy}") from None
