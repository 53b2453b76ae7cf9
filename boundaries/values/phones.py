"""Phone numbers. An invented one is often not a valid number at all, so shape and context decide."""

import re
from collections.abc import Hashable, Iterator

from phonenumbers import COUNTRY_CODE_TO_REGION_CODE

from boundaries.values.prices import CURRENCY
from boundaries.values.spelled import in_digits
from boundaries.values.value import CLOCK, DATE, UNIT, Value, blank

_SHORTEST, _LONGEST = 7, 15
_GAP = r"[ \u00a0\u202f().\-‐‑–/]{1,3}"
_RUN = re.compile(rf"(?<![\w#])(?:\(?\+ ?)?\(?\d+(?:(?:, |{_GAP})\d+)*")
_PART = re.compile(r"(?:\(?\+ ?)?\(?\d+(?:(?!\. | [-–/] (?:\(?\d[ ().\-]{0,2}){9})" + _GAP + r"\d+)*")
_ANY_RUN = re.compile(rf"(\+ ?)?\d+(?:(?:, |{_GAP})\d+)*")
_VANITY = re.compile(r"\b(?:1[- ])?8\d\d-(?=[\d-]{0,8}[A-Z])[A-Z\d]{2,10}(?:-[A-Z\d]{2,10}){0,2}\b")
_KEYPAD = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "22233344455566677778889999", "- ")
_NOT_A_PHONE = re.compile(
    rf"{DATE}|{CLOCK}|\b24/7\b|\b\d\d? ?{UNIT}|https?://\S+|\b(?:19|20)\d\d ?[-–/] ?(?:19|20)\d\d\b(?![ -]?\d)"
    r"|(?<![\d.])[0-2]?\d\.[0-5]\d ?[-–] ?[0-2]?\d\.[0-5]\d(?![\d.]\d)|(?<![\d.])-?\d{1,3}\.\d{5,}(?!\d)"
    r"|\b\d{5}-\d{4}(?<=[A-Z]{2} .{10})\b|(?<![\d.])(?:\d{1,3}\.){3}\d{1,3}(?![\d.]\d)(?<!\d\d\.\d\d\.\d\d)"
    rf"|{CURRENCY} ?\d[\d.,]{{0,20}}|(?<![\d.,])\d{{1,12}}(?:[ .,]\d{{3}}){{0,4}}(?:[.,]\d\d)? ?{CURRENCY}",
    re.IGNORECASE,
)
_ABOUT_PHONES = re.compile(
    r"\b(?:call|ring|dial|reach|contact|text|fax|tel\b|cell|mobil|m[oó]vil|landline|line\b|whatsapp|sms|chiam"
    r"|contatt|llam|appel|joindre|joign|compos|anruf|ruf|erreich|handy|lig[ua]|celular|telem|contat"
    r"|number|n[uú]m[eé]ro)|phone|fon|nummer|hotline|helpline",
    re.IGNORECASE,
)
_OTHER_THING = (
    r"(?:order|confirmation|reference|ref|tracking|invoice|account|ticket|case|policy|member(?:ship)?|serial|item"
    r"|product|card|customer|patient|booking|reservation|claim|flight|transaction|security|vat|tax|iban|isbn|id"
    r"|code|pin|sku|zip|ordine|prenotazione|pratica|fattura|conferma|codice|iva|pedido|reserva|factura|fatura"
    r"|confirma\w+|c[oó]digo|cuenta|conta|encomenda|commande|r[eé]servation|r[eé]f[eé]r[eê]nc\w+|facture|dossier"
    r"|suivi|(?:bestell|buchung|kunden|rechnung|auftrag|sendung|konto|vorgang|bestätigung|reservierung)\w*)"
)
_NAMES_ANOTHER_THING = re.compile(
    rf"\b{_OTHER_THING}(?:\W{{1,3}}(?:number|no|nr|n[uú]m[eé]ro|is|was|è|es|est|é|le|il|el|o|ist|lautet)){{0,3}}"
    r"[^\w+(]{0,5}$",
    re.IGNORECASE,
)
_UNMISTAKABLE = re.compile(r"(?:1[ .-]?)?\(?\d{3}\)?[ .-]{0,2}\d{3}[ .-]\d{4}|\d{3}-\d{4}|\(?0\d.{7,}|\(\d+\).+")


def stated(text: str, asked: str = "") -> Iterator[Value]:
    spoken = in_digits(text)
    covered = blank(_NOT_A_PHONE, spoken.text)
    for found in _VANITY.finditer(text):
        if len(found[0]) > 9:
            yield _value(found[0], found[0].translate(_KEYPAD)[:11])
    for run in _RUN.finditer(covered):
        if len(run[0]) < _SHORTEST or covered[run.end() : run.end() + 1].isalpha():
            continue
        if re.search(r"[A-Z]-$", covered[max(0, run.start() - 2) : run.start()]):
            continue
        # Speech pauses between groups of digits. In writing, a comma ends the number.
        dictated = spoken.quote(*run.span()) != run[0] or not re.search(r"\d\d", run[0])
        whole = dictated and len(_digits(run[0])) <= _LONGEST and ". " not in run[0]
        for part in [run] if whole else _PART.finditer(covered, *run.span()):
            if _is_phone(covered, part, asked, dictated):
                yield _value(spoken.quote(*part.span()), part[0])


def _value(quote: str, number: str) -> Value:
    return Value(quote, _readings(number), _digits(number)[-_SHORTEST:])


def _is_phone(text: str, found: re.Match[str], asked: str, dictated: bool) -> bool:
    number, digits = found[0], _digits(found[0])
    if not _SHORTEST <= len(digits) <= _LONGEST:
        return False
    if "+" in number:
        return True
    before, after = text[max(0, found.start() - 80) : found.start()], text[found.end() : found.end() + 30]
    if _NAMES_ANOTHER_THING.search(before):
        return False
    if any(_ABOUT_PHONES.search(words) for words in (before, after, asked)):
        return True
    grouped = len(digits) >= 9 and not number.isdigit() and "." not in number and "," not in number
    return len(digits) >= 10 if dictated else grouped or bool(_UNMISTAKABLE.fullmatch(number))


def given(text: str) -> set[Hashable]:
    """Every number that the text may hold. Two can stand side by side, so each stretch of a run counts."""
    keys: set[Hashable] = set()
    for found in _VANITY.finditer(text):
        keys |= _keys(found[0].translate(_KEYPAD)[:11])
    for run in _ANY_RUN.finditer(in_digits(text).text):
        groups = re.findall(r"\d+", run[0].replace("(0)", " "))
        for first in range(len(groups)):
            digits = ""
            for group in groups[first : first + _LONGEST + 2]:
                digits += group
                if _SHORTEST <= len(digits) <= _LONGEST + 2:
                    keys |= _keys(("+" if run[1] and first == 0 else "") + digits, whole=first == 0)
    return keys


def _keys(number: str, whole: bool = True) -> set[Hashable]:
    country, national = _split(number)
    digits = _digits(number).lstrip("0")
    # Without its country or area code, it is still the number that was given.
    keys: set[Hashable] = {("ending", digits[start:]) for start in range(len(digits) - _SHORTEST + 1)}
    keys.add(("ending", national))
    return keys | {(country, national)} if whole or len(national) >= 9 else keys


def _readings(number: str) -> frozenset[Hashable]:
    country, national = _split(number.replace("(0)", ""))
    if country:
        return frozenset({(country, national), ("", national), ("", country + national), ("", f"{country}0{national}")})
    # "1 503 281 6111" has a country code, though no plus.
    _, shorter = _split(f"+{national}")
    return frozenset({("ending", national), ("", shorter if len(shorter) >= 9 else national)})


def _split(number: str) -> tuple[str, str]:
    """The country code, if one is written, and the rest without its trunk zero."""
    digits = _digits(number)
    if "+" in number or digits.startswith("00"):
        digits = digits.lstrip("0")
        for size in (1, 2, 3):
            if int(digits[:size] or 0) in COUNTRY_CODE_TO_REGION_CODE:
                return digits[:size], digits[size:].lstrip("0")
    return "", digits.lstrip("0")


def _digits(number: str) -> str:
    return re.sub(r"\D", "", number)
