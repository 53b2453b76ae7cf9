"""The words that a reader sees in an HTML mail, without its quotes. Nothing remote is loaded."""

import re
from collections import Counter
from dataclasses import dataclass
from html import unescape
from html.parser import HTMLParser

from connectors.email.links import hidden_in
from connectors.email.quotes import drop_announcement

_UNSEEN = {"title", "style", "script", "template", "xml"}
_EMPTY = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}
_CLOSED_BY_THE_NEXT = {"p", "li", "td", "th", "tr", "dt", "dd"}
_BLOCK = re.compile(
    r"p|div|li|[uod]l|d[td]|tr|table|h[1-6r]|pre|blockquote|address|section|article|header|footer|center"
)
_HIDDEN = re.compile(r"(?i)(?:^|;)\s?(?:display ?: ?none|visibility ?: ?hidden|opacity ?: ?0 ?(?:[;!]|$))")
_QUOTE_CLASSES = {"gmail_attr", "yahoo_quoted", "protonmail_quote", "zmail_extra"}
_QUOTE_TO_THE_END = ("divRplyFwdMsg", "mail-editor-reference-message-container", "OLK_SRC_BODY_SECTION")


def text_of(html: str, *, quotes: bool = False, links: bool = False) -> str:
    """With `links`, a target that a link's words hide follows on a line of its own."""
    reader = _Reader(quotes, links)
    # The parser raises on a `<![...` that it does not know. As a comment, that is passed over.
    reader.feed(html.replace("<![", "<!-["))
    # Not `close()`, which takes quadratic time on tags that never end.
    reader.handle_data(unescape(reader.rawdata))
    reader.close_down_to(0)
    reader.end_line()
    return re.sub(r"\n{3,}", "\n\n", "\n".join(reader.lines))


@dataclass(frozen=True)
class _Element:
    tag: str
    unseen: bool
    wraps_quote_from: tuple[int, int] | None
    """For Gmail's wrapper: the number of lines, and of quotes, that came before it."""


class _Reader(HTMLParser):
    def __init__(self, keeps_quotes: bool, shows_links: bool) -> None:
        super().__init__()
        self._keeps_quotes, self._shows_links = keeps_quotes, shows_links
        self._href = ""
        self._links: dict[str, str] = {}
        self.lines: list[str] = []
        self._line: list[str] = []
        self._open: list[_Element] = []
        self._count: Counter[str] = Counter()
        self._quotes = 0
        self._ended = False

    @property
    def _unseen(self) -> bool:
        return self._ended or bool(self._open and self._open[-1].unseen)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _CLOSED_BY_THE_NEXT and self._open and self._open[-1].tag == tag:
            self.handle_endtag(tag)
        self._separate(tag)
        values = {name: " ".join((value or "").split()) for name, value in attrs}
        classes = set() if self._keeps_quotes else set(values.get("class", "").split())
        self._ended |= not self._keeps_quotes and values.get("id", "").endswith(_QUOTE_TO_THE_END)
        if tag == "a" and self._shows_links:
            self._href = values.get("href", "")
        if tag in _EMPTY:
            return
        unseen = self._unseen or tag in _UNSEEN or "hidden" in values or bool(_HIDDEN.search(values.get("style", "")))
        if tag == "blockquote" and not unseen and not self._keeps_quotes:
            # A bare blockquote is also how an agent's Markdown shows a note of its own.
            cited = values.get("type", "").lower() == "cite" or "gmail_quote" in classes
            unseen = drop_announcement(self.lines) or cited
            self._quotes += unseen
        wraps = (len(self.lines), self._quotes) if "gmail_quote" in classes and not unseen else None
        self._open.append(_Element(tag, unseen or bool(classes & _QUOTE_CLASSES), wraps))
        self._count[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        if self._count[tag]:
            self.close_down_to(next(n for n in reversed(range(len(self._open))) if self._open[n].tag == tag))

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        if self._href and self._count["a"] and data.strip():
            self._links[self._href] = data
            self._href = ""
        first, *others = data.split("\n") if self._count["pre"] else [data]
        self._line.append(first)
        for line in others:
            self.end_line(even_if_blank=True)
            self._line.append(line)

    def close_down_to(self, depth: int) -> None:
        while len(self._open) > depth:
            element = self._open.pop()
            self._count[element.tag] -= 1
            self._separate(element.tag)
            # Answers lie between the wrapper's quotes. With no quote inside, it is one itself.
            if element.wraps_quote_from and element.wraps_quote_from[1] == self._quotes:
                self.end_line()
                del self.lines[element.wraps_quote_from[0] :]

    def end_line(self, even_if_blank: bool = False) -> None:
        written = "".join(self._line)
        line = " ".join(written.replace("\u200b", "").replace("\ufeff", "").split())
        if line or even_if_blank or "\xa0" in written:
            self.lines.append("-- " if line == "--" and written.lstrip() != "--" else line)
        self.lines += hidden_in(line, self._links)
        self._line, self._links = [], {}

    def _separate(self, tag: str) -> None:
        if self._unseen:
            return
        if tag == "br" or _BLOCK.fullmatch(tag):
            self.end_line(even_if_blank=tag == "br")
        elif tag in ("td", "th"):
            self._line.append(" ")
