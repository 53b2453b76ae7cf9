"""Readiness and the watchdog, by the datagrams of sd_notify(3). Outside systemd, nothing is sent."""

import os
import socket

import structlog

log = structlog.get_logger()


def notify(state: str) -> None:
    if not (address := os.environ.get("NOTIFY_SOCKET")):
        return
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.settimeout(5)
            channel.sendto(state.encode(), "\0" + address[1:] if address.startswith("@") else address)
    except OSError as error:
        log.warning("systemd was not told", state=state, problem=str(error))


def watchdog_seconds() -> float | None:
    """How often to report: three times in the period after which systemd gives up."""
    period, process = os.environ.get("WATCHDOG_USEC", ""), os.environ.get("WATCHDOG_PID")
    if not period.isdecimal() or not int(period) or process not in (None, str(os.getpid())):
        return None
    return int(period) / 3e6
