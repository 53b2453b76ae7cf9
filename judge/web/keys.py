"""The ways in, which are the token and a person's link, and the sign-ins that they open."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field
from datetime import timedelta
from math import ceil
from typing import NamedTuple

import structlog
from fastapi import HTTPException, Request
from itsdangerous import Signer, base64_decode
from sqlmodel import col, delete

from judge.agent import Judge
from judge.kinds.people import Person
from judge.store.tables.access import SignInRow
from judge.text import counted
from judge.web.guesses import Guesses, network_of

log = structlog.get_logger()

SIGN_IN_COOKIE, BROWSER_COOKIE = "judge_sign_in", "judge_browser"
SIGNED_IN_FOR = timedelta(days=30)
CHALLENGE = {"WWW-Authenticate": "Bearer"}
_IN_DOUBT = "the config has a mistake, so the judge cannot tell what you may see; ask an admin to mend it"


def same(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), wanted.encode())


class Holder(NamedTuple):
    name: str
    person: Person | None


@dataclass
class Keys:
    judge: Judge
    token: str = field(repr=False)
    guesses: Guesses = field(default_factory=Guesses)
    _people: tuple[Person, ...] | None = None

    def try_token(self, request: Request, given: str, way: str) -> None:
        """Each way in has its own count, so that a script with an old token does not bar the sign-in page."""
        guesser = self.within_limit(request, way, "wrong tokens")
        if not same(given.strip(), self.token):
            self.guesses.missed(guesser, self.judge.clock())
            log.warning("wrong token", address=_address(request), way=way)
            raise HTTPException(401, "that is not the token; `judge token` prints it", CHALLENGE)

    def within_limit(self, request: Request, way: str, tries: str) -> tuple[str, str]:
        """Gives what the sender's tries are counted under."""
        mark = request.cookies.get(BROWSER_COOKIE, "")
        is_known = self._signer("browser").validate(mark)
        # Without the signature, which can be spelt in several ways.
        guesser = way, mark.rpartition(".")[0] if is_known else _address(request)
        if seconds := self.guesses.wait(guesser, self.judge.clock()):
            reason = f"too many {tries}; try again in {counted(ceil(seconds / 60), 'minute')}"
            raise HTTPException(429, reason, {"Retry-After": str(seconds)})
        return guesser

    def browser_mark(self) -> str:
        """A browser that has signed in before gets tries of its own, even on an address shared with a stranger."""
        return self._signer("browser").sign(secrets.token_urlsafe(16)).decode()

    def csrf(self, cookie: str) -> str:
        return self._signer("csrf").get_signature(cookie).decode()

    def sign_in(self, name: str, email: str | None = None) -> str:
        """Gives the cookie."""
        return self._issue("sign-in", name, email, SIGNED_IN_FOR)

    def signed_in(self, cookie: str) -> Holder | None:
        return self._holder("sign-in", cookie)

    def sign_out(self, cookie: str) -> None:
        self._end("sign-in", cookie)

    def new_link(self, person: Person, span: timedelta) -> str:
        """Gives its secret."""
        return self._issue("link", person.email, person.email, span)

    def link_of(self, secret: str) -> Person | None:
        holder = self._holder("link", secret)
        return holder.person if holder else None

    def use_link(self, secret: str) -> Person | None:
        """Of two who try at once, only one deletes its row."""
        person = self.link_of(secret)
        return person if person and self._end("link", secret) else None

    def reread(self) -> None:
        """Whoever has left the config loses their sign-ins and links, so that putting them back revives none."""
        self.judge.reread()
        if (people := self.judge.config.people) is not self._people:
            email = col(SignInRow.email)
            with self.judge.store.begin() as db:
                db.exec(delete(SignInRow).where(email.is_not(None), email.not_in([one.email for one in people])))
            self._people = people

    def _signer(self, purpose: str) -> Signer:
        return Signer(self.token, purpose, key_derivation="hmac", digest_method=hashlib.sha256)

    def _key(self, purpose: str, secret: str) -> str:
        """Stored sign-ins have this form, so changing it signs everyone out."""
        signer = Signer(self.token, key_derivation="none", digest_method=hashlib.sha256)
        return base64_decode(signer.get_signature(f"{purpose}:{secret}")).hex()

    def _issue(self, purpose: str, name: str, email: str | None, span: timedelta) -> str:
        secret, now = secrets.token_urlsafe(32), self.judge.clock()
        with self.judge.store.begin() as db:
            db.exec(delete(SignInRow).where(col(SignInRow.ends_at) <= now))
            db.add(SignInRow(key=self._key(purpose, secret), name=name, email=email, ends_at=now + span))
        return secret

    def _holder(self, purpose: str, secret: str) -> Holder | None:
        self.reread()
        with self.judge.store.begin() as db:
            row = db.get(SignInRow, self._key(purpose, secret))
        if not row or row.ends_at <= self.judge.clock():
            return None
        if row.email is None:
            return Holder(row.name, None)
        if (person := self.judge.config.person(row.email)) in self.judge.edits.in_doubt:
            raise HTTPException(503, _IN_DOUBT)
        return Holder(row.name, person) if person else None

    def _end(self, purpose: str, secret: str) -> bool:
        with self.judge.store.begin() as db:
            return bool(db.exec(delete(SignInRow).where(col(SignInRow.key) == self._key(purpose, secret))).rowcount)


def _address(request: Request) -> str:
    return network_of(request.client.host if request.client else "")
