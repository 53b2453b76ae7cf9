"""Trying a token, and the sign-ins that a right one opens."""

import hmac
import secrets
from dataclasses import dataclass, field
from datetime import timedelta
from math import ceil

import structlog
from fastapi import HTTPException, Request
from sqlmodel import col, delete

from judge.agent import Judge
from judge.store.tables.access import SignInRow
from judge.text import counted
from judge.web.guesses import Guesses, network_of

log = structlog.get_logger()

SIGN_IN_COOKIE, BROWSER_COOKIE = "judge_sign_in", "judge_browser"
SIGNED_IN_FOR = timedelta(days=30)
CHALLENGE = {"WWW-Authenticate": "Bearer"}


def same(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), wanted.encode())


@dataclass(frozen=True)
class Keys:
    judge: Judge
    token: str = field(repr=False)
    guesses: Guesses = field(default_factory=Guesses)

    def seal(self, purpose: str, value: str) -> str:
        return hmac.new(self.token.encode(), f"{purpose}:{value}".encode(), "sha256").hexdigest()

    def try_token(self, request: Request, given: str, way: str) -> None:
        """Each way in has its own count, so that a script with an old token does not bar the sign-in page."""
        address, now = network_of(request.client.host if request.client else ""), self.judge.clock()
        guesser = (way, self._known_browser(request) or address)
        if seconds := self.guesses.wait(guesser, now):
            reason = f"too many wrong tokens; try again in {counted(ceil(seconds / 60), 'minute')}"
            raise HTTPException(429, reason, {"Retry-After": str(seconds)})
        if not same(given.strip(), self.token):
            self.guesses.missed(guesser, now)
            log.warning("wrong token", address=address, way=way)
            raise HTTPException(401, "that is not the token; `judge token` prints it", CHALLENGE)

    def browser_mark(self) -> str:
        """A browser that has signed in before gets tries of its own, even on an address shared with a stranger."""
        mark = secrets.token_urlsafe(16)
        return f"{mark}.{self.seal('browser', mark)}"

    def _known_browser(self, request: Request) -> str | None:
        mark, _, seal = request.cookies.get(BROWSER_COOKIE, "").partition(".")
        return mark if same(seal, self.seal("browser", mark)) else None

    def sign_in(self, name: str) -> str:
        """Gives the cookie."""
        cookie, now = secrets.token_urlsafe(32), self.judge.clock()
        with self.judge.store.begin() as db:
            db.exec(delete(SignInRow).where(col(SignInRow.ends_at) <= now))
            db.add(SignInRow(key=self.seal("sign-in", cookie), name=name, ends_at=now + SIGNED_IN_FOR))
        return cookie

    def signed_in(self, cookie: str) -> str | None:
        """Gives the name."""
        with self.judge.store.begin() as db:
            row = db.get(SignInRow, self.seal("sign-in", cookie))
        return row.name if row and row.ends_at > self.judge.clock() else None

    def sign_out(self, cookie: str) -> None:
        with self.judge.store.begin() as db:
            db.exec(delete(SignInRow).where(col(SignInRow.key) == self.seal("sign-in", cookie)))
