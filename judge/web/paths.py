"""Paths within the dashboard, which a proxy may serve under a prefix."""

import re

from fastapi import Request


def local(request: Request, path: str) -> str:
    """For a link or a redirect."""
    return f"{request.scope['root_path']}{path}"


def route_path(request: Request) -> str:
    """The path asked for, without the prefix."""
    return str(request.scope["path"]).removeprefix(request.scope["root_path"])


def safe_next(path: str) -> str:
    """The path if it stays within the dashboard, or else the home page."""
    plain = re.fullmatch(r"/(?!/)[!-\[\]-~]{0,2000}", path)
    climbs = re.search(r"/(\.|%2e){1,2}(/|$)", re.split("[?#]", path)[0], re.IGNORECASE)
    return path if plain and not climbs else "/"
