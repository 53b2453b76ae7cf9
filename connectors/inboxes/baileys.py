"""The body of a WhatsApp Web message, as the library Baileys gives it to Evolution API."""

from collections.abc import Iterator, Sequence

from connectors.traces.values import Table, decoded, listed, table
from connectors.whatsapp.documents import text_at

FILES = {"imageMessage", "videoMessage", "documentMessage", "ptvMessage", "albumMessage"}

_ENVELOPES = (
    "ephemeralMessage",
    "viewOnceMessage",
    "viewOnceMessageV2",
    "viewOnceMessageV2Extension",
    "documentWithCaptionMessage",
    "associatedChildMessage",
    "deviceSentMessage",
    "editedMessage",
)
_BUTTON = ("display_text", "url", "phone_number", "copy_code")
_INTERACTIVE = (
    *("header.title", "body.text", "footer.text"),
    *(f"nativeFlowMessage.buttons.buttonParamsJson.{key}" for key in _BUTTON),
    "nativeFlowMessage.buttons.buttonParamsJson.sections.rows",
)
_TEMPLATE = (
    *("hydratedTitleText", "hydratedContentText", "hydratedFooterText"),
    *("hydratedButtons.urlButton.url", "hydratedButtons.callButton.phoneNumber"),
    "hydratedButtons.quickReplyButton.displayText",
)
_POLL = ("name", "options.optionName")
# An agent gives its links, numbers and prices in buttons and rows too.
_WORDS = {
    "conversation": ("",),
    "extendedTextMessage": ("text",),
    "imageMessage": ("caption",),
    "videoMessage": ("caption",),
    "documentMessage": ("caption",),
    "speechToText": ("",),
    "buttonsResponseMessage": ("selectedDisplayText",),
    "templateButtonReplyMessage": ("selectedDisplayText",),
    "listResponseMessage": ("title", "description"),
    "interactiveResponseMessage": ("body.text", "nativeFlowResponseMessage.paramsJson"),
    "buttonsMessage": ("text", "contentText", "footerText", "buttons.buttonText.displayText"),
    "listMessage": ("title", "description", "sections.rows", "footerText"),
    "interactiveMessage": (*_INTERACTIVE, *(f"carouselMessage.cards.{path}" for path in _INTERACTIVE)),
    "templateMessage": tuple(f"hydratedTemplate.{path}" for path in _TEMPLATE),
    "locationMessage": ("name", "address"),
    "contactMessage": ("vcard",),
    "contactsArrayMessage": ("contacts.vcard",),
    "pollCreationMessage": _POLL,
    "pollCreationMessageV2": _POLL,
    "pollCreationMessageV3": _POLL,
}
_WITHOUT_SPEECH = {*FILES, "stickerMessage", "lottieStickerMessage", "locationMessage", "liveLocationMessage"}


def opened(message: object) -> Table:
    body = {key: value for key, value in message.items() if value} if isinstance(message, dict) else {}
    inner = next((table(body[key]).get("message") for key in _ENVELOPES if key in body), None)
    return opened(inner) if inner else body


def words_in(body: Table) -> str | None:
    """Empty for a picture. None when there may be words that are not on record."""
    paths = ((body[kind], path) for kind in _WORDS if kind in body for path in _WORDS[kind])
    said = (text for part, path in paths for text in _texts(part, path.split(".") if path else ()))
    return "\n".join(filter(None, dict.fromkeys(said))) or ("" if body.keys() & _WITHOUT_SPEECH else None)


def _texts(value: object, path: Sequence[str]) -> Iterator[str]:
    for each in listed(decoded(value) if path else value):
        if path:
            yield from _texts(each.get(path[0]) if isinstance(each, dict) else None, path[1:])
        elif isinstance(each, dict):  # A row of a list.
            yield ": ".join(filter(None, (text_at(each, "title"), text_at(each, "description"))))
        else:
            yield text_at({"it": each}, "it")
