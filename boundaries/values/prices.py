"""Prices: an amount and, where the text gives one, a currency."""

import re
from collections.abc import Hashable, Iterator
from decimal import Decimal

from boundaries.values.spelled import InDigits, in_digits
from boundaries.values.value import CLOCK, DATE, UNIT, Value, blank

# "$" is the sign of many currencies, so they count as one.
_CURRENCIES = {
    "dollar": r"(?:us|r|ca|au?)?\$|usd|cad|aud|brl|mxn|d[oó]l+ar(?:s|es|[io])?|bucks|pesos?|reais",
    "euro": r"€|eur|euros?",
    "pound": r"£|gbp|pounds?|quid|sterlin[ae]|libras?|livres sterling|pfund",
    "franc": r"chf|francs?|franchi|franken|francos?",
    "yen": r"¥|jpy|yen",
    "rupee": r"₹|inr|rupees?",
}
CURRENCY = rf"(?:(?<![^\W\d])(?:{'|'.join(_CURRENCIES.values())})(?![^\W\d])|[$€£])"
_SCALES = {"k": 3, "thousand": 3, "m": 6, "mil": 3}
_AMOUNT = r"(?<!\d)(?:\d{1,3}(?:[.,'’ \u00a0\u202f]\d{3}(?!\d)){1,4}|\d{1,12})(?:[.,]\d{1,4})?(?!\d)"
_SCALE = r"(?:k|m| thousand| mil| mil+[ih][oóõã]\w*(?: d[ei'])?)\b"
_CENTS = r"(?:cents?|centesimi|c[eéê]ntimos?|centimes?|centavos?|pence)\b"
_PRICE = re.compile(
    rf"(?:(?P<before>{CURRENCY})\s?)?(?P<amount>{_AMOUNT})(?P<scale>{_SCALE})?(?:[.,][-–])?"
    rf"(?(before)|(?:\s?(?P<after>{CURRENCY})(?P<tail>(?: (?:and|e|y|con|et|und))? ?(?P<cents>\d\d?)"
    rf"(?: {_CENTS}|(?<=\d\d)(?= ?(?:[.,;!?](?!\d)|$))))?|(?P<only_cents> {_CENTS}))?)",
    re.IGNORECASE,
)
_RANGE_TO_CURRENCY = re.compile(
    rf"(?: ?[-–] ?| (?:to|and|or|a|e|y|à|et|bis|und) ){_AMOUNT}\s?(?P<currency>{CURRENCY})", re.IGNORECASE
)
_COSTS = re.compile(r"\b(?:costs?|price is|fee is|costa|cuesta|coûte|kostet|custa) $", re.IGNORECASE)
_WEIGHT = re.compile(r"\b(?:weigh|bag|luggage|kg|kilo|peso)", re.IGNORECASE)
_NOT_A_PRICE = re.compile(
    rf"{DATE}|{CLOCK}|(?<![\d.,$€£])\d[\d.,]{{0,12}} ?{UNIT}|\+\d[\d -]{{6,18}}|\b\d{{3}}-\d{{3}}-\d{{4}}"
    r'|"(?:\w{0,30}_)?(?:id|address|zip|phone|rating|number|count|quantity|year)(?:_(?!price|cost|fee)\w{1,30})?"'
    r': ?(?:"[^"$€£]{0,200}"|[\d.]+)',
    re.IGNORECASE,
)
_IN_CENTS = re.compile(r'(?:cents|minor|unit_amount|amount)"?: ?"?(\d{1,12})\b(?!\.)', re.IGNORECASE)


def stated(text: str, asked: str = "") -> Iterator[Value]:
    spoken = in_digits(text)
    text = spoken.text
    for found in _PRICE.finditer(text):
        start, end = found.span()
        currency = _currency(found)
        if not currency and (upper := _RANGE_TO_CURRENCY.match(text, end)):
            currency = None if re.search(r"[\d:]$", text[max(0, start - 1) : start]) else _name(upper["currency"])
            currency = currency if _amounts(found) and _opens_range(text, found) else None
        bare = _COSTS.search(text, max(0, start - 12), start) and text[end : end + 1] in ("", ".", "!", ",")
        weight = found["after"] and found["after"].lower().startswith("pound") and _WEIGHT.search(text)
        if (currency or bare or found["only_cents"]) and not weight:
            names = {currency, None} if currency else {*_CURRENCIES, None}
            amounts = _amounts(found) | _dictated(spoken, found)
            readings = frozenset((amount, name) for amount in amounts for name in names)
            yield Value(spoken.quote(start, end), readings, f"{max(amounts):.2f}")


def _opens_range(text: str, found: re.Match[str]) -> bool:
    """ "80-120 €" and "between 80 and 120 €" do; "a table for 2 and 40 € each" does not."""
    opener = r"\b(?:between|from|tra|fra|da|dai|entre|desde|de|zwischen|von) $"
    dash = text[found.end() : found.end() + 2].strip()[:1] in "-–"
    return dash or bool(re.search(opener, text[max(0, found.start() - 10) : found.start()], re.IGNORECASE))


def _dictated(spoken: InDigits, found: re.Match[str]) -> set[Decimal]:
    """ "forty-nine ninety-nine dollars" arrives as two numbers."""
    whole = re.search(r"(\d{1,4}) $", spoken.text[max(0, found.start() - 5) : found.start()])
    if not whole or not re.fullmatch(r"\d\d", found["amount"]) or spoken.quote(*found.span()) == found[0]:
        return set()
    return {Decimal(f"{whole[1]}.{found['amount']}"), Decimal(whole[1] + found["amount"])}


def given(text: str) -> set[Hashable]:
    """Price lists and tool results often leave the currency out, so any plain number counts."""
    keys: set[Hashable] = {(Decimal(cents) / 100, None) for cents in _IN_CENTS.findall(text)}
    for found in _PRICE.finditer(blank(_NOT_A_PRICE, in_digits(text).text)):
        amounts = _amounts(found)
        if found["tail"]:
            amounts |= _plain_amounts(found["amount"]) | {Decimal(found["cents"])}
        # In a table or a list, "80 120" and "80,120" may be two prices.
        if not found["before"] and re.fullmatch(r"\d{2,3}[ ,]\d{3}", found["amount"]):
            amounts |= set(map(Decimal, re.findall(r"\d+", found["amount"])))
        keys |= {(amount, _currency(found)) for amount in amounts}
    return keys


def _currency(found: re.Match[str]) -> str | None:
    written = found["before"] or found["after"]
    return _name(written) if written else None


def _name(written: str) -> str:
    return next(name for name, forms in _CURRENCIES.items() if re.fullmatch(forms, written, re.IGNORECASE))


def _amounts(found: re.Match[str]) -> set[Decimal]:
    scale = _SCALES.get(found["scale"].strip().lower(), 6) if found["scale"] else -2 if found["only_cents"] else 0
    cents = Decimal(found["cents"] or 0) / 100
    return {amount.scaleb(scale) + cents for amount in _plain_amounts(found["amount"])}


def _plain_amounts(written: str) -> set[Decimal]:
    """The last mark is decimal unless three digits follow it. Then "1.480" may be read both ways."""
    *groups, last = re.split(r"\D", written)
    whole = Decimal("".join(groups) + last)
    if not groups:
        return {whole}
    mark = written[-len(last) - 1]
    fraction = whole.scaleb(-len(last))
    if len(last) != 3:
        return {fraction}
    return {whole, fraction} if mark in ".," and written.count(mark) == 1 else {whole}
