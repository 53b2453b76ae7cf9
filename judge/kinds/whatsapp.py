"""Sources `whatsapp-cloud` and `twilio`."""

import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from boundaries.settings import Text
from connectors.protocols import Source
from connectors.service import Service, secret
from connectors.whatsapp.deliveries import Deliveries
from connectors.whatsapp.parties import SILENCE, address
from connectors.whatsapp.twilio_api import TwilioMessages
from judge.kinds.fields import Duration, Seconds, Url, Variable
from judge.kinds.kind import Context, LiveSourceSettings, SourceSettings


def _number(written: object) -> str:
    if not re.fullmatch(r"\+[1-9]\d{5,19}", number := address(str(written).lower())):
        raise ValueError(f'cannot be {written!r}; write the number with its country code, such as "+12025550100"')
    return number


def _sid(prefix: str) -> AfterValidator:
    def check(sid: str) -> str:
        # The value stays out of the message, because it may be the token, pasted in the wrong place.
        if not re.fullmatch(f"{prefix}[0-9a-fA-F]{{32}}", sid):
            raise ValueError(f"must be {prefix} and 32 hexadecimal digits; copy it from Twilio's console")
        return sid

    return AfterValidator(check)


Number = Annotated[str, BeforeValidator(_number)]


class CloudSettings(SourceSettings):
    number: Number | None = None
    """The business number, or its id. An app gets the webhooks of all its numbers."""
    app_secret_env: Variable = "WHATSAPP_APP_SECRET"
    verify_token_env: Variable = "WHATSAPP_VERIFY_TOKEN"
    silence: Duration = SILENCE

    def app_secret(self) -> str:
        return secret(self.app_secret_env, "the Meta app's secret")

    def verify_token(self) -> str:
        return secret(self.verify_token_env, "the verify token that you give Meta")

    def open(self, context: Context) -> AbstractContextManager[Source]:
        # Without these the receiver turns Meta away, which must not look like a quiet day.
        self.app_secret()
        self.verify_token()
        numbers = (self.number,) if self.number else ()
        return nullcontext(Deliveries(context.deliveries, self.silence, numbers, context.clock()))


class TwilioSettings(LiveSourceSettings):
    account_sid: Annotated[Text, _sid("AC")]
    number: Number
    key_sid: Annotated[Text, _sid("SK")] | None = None
    """An API key, whose secret then stands in for the account's auth token."""
    token_env: Variable = "TWILIO_AUTH_TOKEN"
    base_url: Url = "https://api.twilio.com"
    timeout: Seconds = 60
    silence: Duration = SILENCE
    tuning = ("timeout", "key_sid")

    def _credentials(self) -> dict[str, str]:
        token = secret(self.token_env, "the API key's secret" if self.key_sid else "Twilio's auth token")
        return {"Authorization": "Basic " + b64encode(f"{self.key_sid or self.account_sid}:{token}".encode()).decode()}

    @contextmanager
    def open(self, context: Context) -> Iterator[Source]:
        with closing(Service("Twilio", self.base_url, self._credentials, self.timeout)) as service:
            start = self.start(context)
            yield TwilioMessages(service, self.account_sid, self.number, start, context.clock(), self.silence)
