"""What a model server's refusal means. Each vendor has its own status and words for the same trouble."""

import re
from enum import Enum

from connectors.protocols import ModelDown, ModelError, ModelUnavailable, OutOfCredit

_NO_CREDIT = re.compile(
    "insufficient_quota|credit_balance_exhausted|billing_not_active|spend_limit_exceeded"  # OpenAI
    "|credit balance is too low|reached your specified [a-z ]*usage limits"  # Anthropic
    "|spend_limit_reached|billing_error"
    "|prepayment credits are depleted|exceeded its [a-z ]*spend(?:ing)? cap|BILLING_DISABLED"  # Gemini
    "|key limit exceeded",  # OpenRouter
    re.IGNORECASE,
)
# Gemini words a limit for the minute just like one for the day. Only the quota's id tells them apart.
_DAY_SPENT = re.compile(r'"quotaId":\s*"\w*PerDay')
_BAD_KEY = re.compile("API_KEY_INVALID|pass a valid API key|API key expired")
_BARRED = re.compile("FAILED_PRECONDITION|organization has been disabled")
# OpenRouter's 403 for one request's text, which says nothing of the account.
_FLAGGED = re.compile("flagged_input|requires moderation|Request blocked")


class Need(Enum):
    """Something that a server asks to have done another way. The value is the name by which it asks."""

    RESPONSES = "v1/responses"
    NEW_TOKEN_LIMIT = "max_completion_tokens"
    SIGNATURES = "thought_signature"


class Needs(ModelError):
    def __init__(self, message: str, need: Need) -> None:
        super().__init__(message)
        self.need = need


def is_lasting(status: int, said: str) -> bool:
    """A 429 that no second try would mend."""
    return status == 429 and bool(_NO_CREDIT.search(said) or _DAY_SPENT.search(said))


def refusal(status: int, said: str, host: str | None, key_name: str) -> ModelError:
    if status == 403 and _FLAGGED.search(said):
        # The body is left out, because it repeats the customer's words.
        return ModelError(f"the moderation at {host} refused this request's text")
    if status == 402 or (status < 500 and _NO_CREDIT.search(said)):
        return OutOfCredit(f"the account at {host} has no credit; top it up or raise its limit")
    if status == 429 and _DAY_SPENT.search(said):
        return ModelUnavailable(f"the account at {host} has used up today's quota; wait, or raise its tier")
    if status == 401 or (status == 400 and _BAD_KEY.search(said)):
        # This one repeats part of the key.
        return ModelUnavailable(f"{host} refused the key; set {key_name} to a valid one")
    message = f"{host} answered {status}: {' '.join(said.split())[:300]}"
    if status == 403 or (status == 400 and _BARRED.search(said)):
        return ModelUnavailable(f"{message}; check that the account of {key_name} may use this model, and from here")
    if status in (400, 404) and (need := next((need for need in Need if need.value in said), None)):
        return Needs(message, need)
    if status == 404:
        return ModelUnavailable(f"{message}; check the model's name and `base_url`")
    return ModelDown(message) if status == 408 or status >= 429 else ModelError(message)
