"""Which of a mail's hidden targets the agent may have written. Its template and its mail service add others."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

_TARGET = re.compile(r"(?i)(https?://|tel:)(?:www\.)?(.+?)/?")
_LONGEST, _CROWDED = 2000, 100
_FOOTER = re.compile(
    r"unsubscri|opt.?out|(?:manage|update|e-?mail).{1,12}preferences|privacy|privacidad|confidentialit|datenschutz"
    r"|impressum|terms.(?:of|and|&)|in (?:your |a |the )?browser|powered by|disiscri|cancella.{1,3}iscrizione"
    r"|abmelden|abbestell|d[ée]sabonn|d[ée]sinscri|darse de baja|descadastr"
    r"|//(?:\w+\.)?(?:facebook|instagram|linkedin|twitter|x|tiktok|youtube)\.com",
    re.IGNORECASE,
)
_REDIRECTED = re.compile(r"(?i)[/=](https?(?::|%3A)%2F%2F[^/&]+)")
_CAMPAIGN = re.compile(r"(?<=[?&])(?:utm_\w+|mc_[ce]id|_hs\w+)=[^&#]*&?")
_TRACKER = re.compile(r"(?i)click|track|redirect|//(?:links?|url\d+|e?mail|[a-z])\.|/(?:[a-z]|cl)/")
_TOKEN = re.compile(r"(?=[A-Za-z_]{0,31}\d)\w{32}")


def hidden_in(line: str, links: Mapping[str, str]) -> Iterator[str]:
    """`links` are the line's, each with its words. A target that the line shows is not hidden."""
    shown = _bare(line) if links else ""
    # A footer's "click here" has its meaning beside it.
    is_footer = bool(links) and len(line) < 200 and bool(_FOOTER.search(line))
    for href, words in links.items():
        href = unquote(inner[1]) if (inner := _REDIRECTED.search(href[:_LONGEST])) else href[:_LONGEST]
        href = _CAMPAIGN.sub("", href).rstrip("?&")
        is_added = _FOOTER.search(f"{words} {href}") or (_TRACKER.search(href) and _TOKEN.search(href))
        if not (target := _TARGET.fullmatch(href)) or is_added or is_footer:
            continue
        is_number = target[1].lower() == "tel:"
        text = unquote(target[2]) if is_number else href
        # The end of a number is the same with and without its country's code.
        core = _bare(text)[-8:] if is_number else _bare(target[2])
        # Past a number that no real line has, searching it for each would take quadratic time.
        if len(links) > _CROWDED or core not in shown:
            yield text


def _bare(text: str) -> str:
    return re.sub(r"\W", "", text.casefold())
