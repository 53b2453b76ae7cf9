"""How mail clients announce a quote: an attribution ("On ... wrote:"), or a block of the old mail's headers."""

import re
from collections.abc import Sequence

_LONGEST = 400
_WROTE = r"wrote|writes|ha scritto|scrisse|escribió|schrieb|a écrit|escreveu|schreef|skrev|napisał(?:\(a\))?"
_VERB = re.compile(rf"\b(?:{_WROTE})(?!\w)")
_ENDS_IN_VERB = re.compile(rf"(.*?)\s*\b(?:{_WROTE})\s*:")
_DATE = re.compile(r"\b(?:19|20)\d\d\b|\b\d\d?[./-]\d\d?[./-]\d\d\b")
_TIME = re.compile(r"\b\d\d?[:h]\d\d\b")
_ADDRESS = re.compile(r"[<(\[]\s*[^\s<>()\[\]@]+@[^\s<>()\[\]@]+\s*[<>)\]]")
_SENTENCE_END = re.compile(r"(?:[!?]|[^\W\d]{4}\.|\d\.)$")

_LABEL = re.compile(r"\s*\*?([^\W\d][\w -]{0,20}?)\s?\*?:\*?(?:\s|$)")
_LABELS = {
    "from": ("from", "da", "de", "von", "van", "mittente", "expéditeur"),
    "sent": ("sent", "inviato", "enviado", "enviado el", "enviada", "enviada em", "enviado em", "gesendet", "envoyé"),
    "date": ("date", "data", "fecha", "datum"),
    "to": ("to", "a", "à", "an", "para", "pour"),
    "subject": ("subject", "oggetto", "ogg", "asunto", "betreff", "objet", "sujet", "assunto"),
}
_MEANING = {label: meaning for meaning, labels in _LABELS.items() for label in labels}
_RULE = re.compile(r"\s*[-_=—*]{3,}\s*")
_BANNER = re.compile(
    r"(?i)\s*(?:-{2,} ?[\w'’ -]{0,20}(?:origin|ursprüng|forward|inoltr|reenvi|weitergel|transf|encaminh)[\w'’ ]*-{2,}"
    r"|(?:begin forwarded message|inizio messaggio inoltrato|inicio del mensaje reenviado|début du message \w+"
    r"|anfang der weitergeleiteten \w+|início da mensagem \w+)\s?:)\s*"
)


def attribution_length(lines: Sequence[str]) -> int:
    """How many of the last lines, which a quote follows, are its attribution. A client wraps it over up to three."""
    if not lines or not lines[-1].rstrip().endswith(":"):
        return 0
    for length in range(1, min(3, len(lines)) + 1):
        text = " ".join(line.strip() for line in lines[-length:])
        if len(text) > _LONGEST or (length > 1 and not _is_wrapped(lines[-length].strip())):
            break
        whole = text.count("<") == text.count(">")
        if whole and _DATE.search(text) and (_VERB.search(text) or (_ADDRESS.search(text) and _TIME.search(text))):
            return length
    return int(_is_name_and_verb(lines[-1].strip()))


def _is_wrapped(line: str) -> bool:
    return line.endswith("<") or (len(line) >= 25 and not _SENTENCE_END.search(line))


def _is_name_and_verb(line: str) -> bool:
    match = len(line) <= _LONGEST and _ENDS_IN_VERB.fullmatch(line)
    return bool(match and all(word.lstrip('"')[:1].isupper() or "@" in word for word in match[1].split()))


def tells_who_wrote(line: str) -> bool:
    """True of an attribution, and also of a sentence such as "Last week you wrote:"."""
    return line.rstrip().endswith(":") and bool(_VERB.search(line[-_LONGEST:]))


def is_surely_attribution(text: str) -> bool:
    """So like a client's that what follows is a quote even with no ">"."""
    return all(pattern.search(text) for pattern in (_VERB, _DATE, _TIME, _ADDRESS))


def is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line)) or is_banner(line)


def is_banner(line: str) -> bool:
    return len(line) < 120 and bool(_BANNER.fullmatch(line))


def header_block_length(lines: Sequence[str], start: int) -> int:
    """How many lines from `start` repeat an old mail's headers. A timetable or a signature has labels too."""
    banner = is_banner(lines[start])
    if not banner and not _LABEL.match(lines[start]):
        return 0
    meanings: list[str | None] = []
    end = start + banner
    for place in range(end, min(len(lines), start + 14)):
        if label := _LABEL.match(lines[place]):
            meanings.append(_MEANING.get(label[1].lower()))
            end = place + 1
        # One line may lie between two labels: a blank, or the rest of a long list of recipients.
        if place > end or (meanings and meanings[-1] == "subject" and not banner):
            break
    block = [line[:_LONGEST] for line in lines[start:end]]
    if banner:
        return len(block) if meanings else 0
    if len(meanings) < 3:
        return 0
    if meanings[0] in ("from", "sent") and "from" in meanings:
        sender = next(
            line for line in block if (label := _LABEL.match(line)) and _MEANING.get(label[1].lower()) == "from"
        )
        signs = ("@" in sender, "sent" in meanings, "subject" in meanings, "@" in sender and "date" in meanings)
        return len(block) if sum(signs) >= 2 else 0
    # In another language, only the shape tells.
    shaped = len(meanings) >= 4 and _ADDRESS.search(block[0]) and _DATE.search(block[1]) and _TIME.search(block[1])
    return len(block) if shaped else 0
