"""What a mail's headers tell of whether a person or a program wrote it."""

import re

from connectors.email.mail import Mail

_MAIL_APPS = re.compile(
    r"(?i)microsoft[ -](?:office |mac)?outlook|outlook-(?:ios|android)|thunderbird|apple mail|i(?:phone|pad) mail"
    r"|roundcube|k-9 mail|em ?client|mailbird|mailmate|airmail|superhuman|the bat!|\b(?:neo)?mutt/|^evolution \d"
)


def is_a_programs(mail: Mail) -> bool:
    return re.split(r"[ ;(]", mail.header("auto-submitted").lower())[0] not in ("", "no")


def is_typed(mail: Mail) -> bool:
    return not is_a_programs(mail) and any(_MAIL_APPS.search(mail.header(name)) for name in ("x-mailer", "user-agent"))
