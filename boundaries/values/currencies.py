"""The signs, codes and names of currencies, in lower case."""

import re
from functools import lru_cache

# "$" and "kr" are each the sign of many currencies, which therefore count as one.
CURRENCIES = {
    "dollar": r"us\$|r\$|ca?\$|au?\$|\$|usd|cad|aud|nzd|brl|mxn|(?:us )?d[oó]ll?ar(?:s|es|[io])?|bucks|pesos?|reais",
    "euro": r"€|euros?|eur",
    "pound": r"£|gbp|pounds?|quid|sterlin[ae]|libras?|livres sterling|pfund",
    "franc": r"chf|francs?|franchi|franken|francos?",
    "crown": r"sek|nok|dkk|czk|kč|kr|kron(?:or|er|en)",
    "zloty": r"pln|zł",
    "dirham": r"aed|dirhams?",
    "yen": r"¥|jpy|yen|cny|yuan",
    "rupee": r"₹|inr|rupees?",
}
CURRENCY = rf"(?:(?<![^\W\d])(?:{'|'.join(CURRENCIES.values())})(?![^\W\d])|[$€£])"


@lru_cache(maxsize=256)
def currency_named(written: str) -> str:
    return next(name for name, forms in CURRENCIES.items() if re.fullmatch(forms, written))
