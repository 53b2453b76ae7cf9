"""A refused form comes back on its own page, as that page is now, with the reason and all that was typed."""

from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, Response
from starlette.types import Message, Receive, Scope, Send

from connectors.protocols import ConnectorError
from judge.errors import Busy, Stale, Unavailable
from judge.text import printable
from judge.web.pages.render import render
from judge.web.paths import local, safe_next

_MARKS = ("seen", "revision")
_OF_THE_PAGE = ("csrf", "back", "once", "upload", *_MARKS)
_CHOSEN = (*_OF_THE_PAGE, "agent", "id", "ids", "conversation", "turn", "then", "scope", "severity", "layer", "cause")


async def sent(request: Request) -> dict[str, str]:
    """The posted form. It stays with the request, for whatever refuses it."""
    if not hasattr(request.state, "form"):
        posted = (await request.form()).items()
        request.state.form = {name: printable(value) for name, value in posted if isinstance(value, str)}
    form: dict[str, str] = request.state.form
    return form


@dataclass(frozen=True)
class Refusal:
    path: str
    form: dict[str, str]
    message: str
    busy: bool
    passing: bool
    """The same form may well work in a moment."""

    @property
    def typed(self) -> dict[str, str]:
        return {name: text for name, text in self.form.items() if name not in _CHOSEN and text.strip()}


class Refused(Response):
    """It asks the app for the form's page, so no route has to know how to show its page a second way."""

    def __init__(
        self,
        request: Request,
        path: str,
        form: dict[str, str],
        status: int,
        message: str,
        error: Exception | None = None,
        cookie: str = "",
    ) -> None:
        super().__init__(status_code=status)
        del self.headers["Content-Length"]
        passing = not error or isinstance(error, Busy | Unavailable | ConnectorError)
        self._refusal = Refusal(path, form, message, isinstance(error, Busy), passing)
        self._request, self._cookie, self._is_stale = request, cookie, isinstance(error, Stale)
        self._page = (isinstance(error, Stale) and error.page) or safe_next(form.get("back", path))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer: Response
        if page := await self._page_as_it_is():
            answer = HTMLResponse(await run_in_threadpool(self._filled, page), self.status_code)
        else:
            context = {"refusal": self._refusal, "back": self._page}
            answer = render(self._request, "refused.html", self.status_code, **context)
        answer.raw_headers += self.raw_headers
        await answer(scope, receive, send)

    async def _page_as_it_is(self) -> str | None:
        posted, address = self._request.scope, urlsplit(self._page)
        headers = [(name, value) for name, value in posted["headers"] if not name.startswith(b"content-")]
        if self._cookie:
            headers = [*(header for header in headers if header[0] != b"cookie"), (b"cookie", self._cookie.encode())]
        scope = {key: posted.get(key) for key in ("type", "asgi", "http_version", "scheme", "server", "client")} | {
            "method": "GET",
            "path": local(self._request, unquote(address.path)),
            "query_string": address.query.encode(),
            "headers": headers,
            "state": {"refusal": self._refusal},
        }
        answer: list[Message] = []

        async def nothing() -> Message:
            return {"type": "http.request"}

        async def keep(message: Message) -> None:
            answer.append(message)

        # The text must come back even if it is the page that crashes.
        with suppress(Exception):
            await self._request.app(scope, nothing, keep)
            page = b"".join(message.get("body", b"") for message in answer).decode()
            return page if answer[0]["status"] == 200 and 'id="refusal"' in page else None
        return None

    def _filled(self, page: str) -> str:
        soup, posted = BeautifulSoup(page, "html.parser"), self._refusal.form
        for form in soup.select("form:not(#refusal form)"):
            if form.get("action") == local(self._request, self._refusal.path) and _is_about(form, posted):
                # The old mark stays until the person has been told that it is out of date.
                renewed = set(_OF_THE_PAGE) - set(() if self._is_stale else _MARKS)
                _fill(form, {name: value for name, value in posted.items() if name not in renewed})
                for spare in soup.select("#refusal .spare"):
                    spare.decompose()
                break
        return str(soup)


def _is_about(form: Tag, posted: dict[str, str]) -> bool:
    """A page may have one form for each of many things."""
    fixed = {str(tag["name"]): tag.get("value") for tag in form.select(":scope > input[type=hidden]")}
    return all(posted.get(name) == value for name, value in fixed.items() if name not in _OF_THE_PAGE)


def _fill(form: Tag, posted: dict[str, str]) -> None:
    for field in form.select("input[name], textarea[name], select[name]"):
        value = posted.get(str(field["name"]))
        if field.get("type") in ("radio", "checkbox"):
            _set(field, "checked", field.get("value", "on") == value)
        elif value is None:
            continue
        elif field.name == "select":
            for option in field.select("option"):
                _set(option, "selected", option.get("value") == value)
        elif field.name == "textarea":
            field.string = value
        else:
            field["value"] = value
        if value and field.get("type") != "hidden":
            for folded in field.find_parents("details"):
                _set(folded, "open", True)


def _set(tag: Tag, flag: str, on: bool) -> None:
    if on:
        tag[flag] = ""
    else:
        del tag[flag]
