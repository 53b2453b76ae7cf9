"""Finding the class behind `kind = "..."`: ours, or one that another package offers through an entry point."""

from importlib.metadata import EntryPoint, entry_points
from typing import Annotated, Any

from pydantic import PlainValidator, ValidationInfo

from boundaries.settings import Settings, choose_from, lower_kind
from judge.kinds.kind import BookingsSettings, PlatformSettings, SourceSettings

_SOURCES = {
    "files": "judge.kinds.files:FilesSettings",
    "elevenlabs": "judge.kinds.elevenlabs:ElevenLabsSourceSettings",
    "vapi": "judge.kinds.vapi:VapiSourceSettings",
    "retell": "judge.kinds.retell:RetellSourceSettings",
    "langfuse": "judge.kinds.langfuse:LangfuseSourceSettings",
    "whatsapp-cloud": "judge.kinds.whatsapp:CloudSettings",
    "twilio": "judge.kinds.whatsapp:TwilioSettings",
    "imap": "judge.kinds.email:ImapSettings",
    "resend": "judge.kinds.email:ResendSettings",
    "sql": "judge.kinds.sql:SqlSettings",
}
_PLATFORMS = {
    "prompt-file": "judge.kinds.prompt_file:PromptFileSettings",
    "elevenlabs": "judge.kinds.elevenlabs:ElevenLabsPlatformSettings",
    "vapi": "judge.kinds.vapi:VapiPlatformSettings",
    "retell": "judge.kinds.retell:RetellPlatformSettings",
    "langfuse": "judge.kinds.langfuse:LangfusePlatformSettings",
    "git": "judge.kinds.git:GitSettings",
    "http": "judge.kinds.own_agent:HttpSettings",
    "command": "judge.kinds.own_agent:CommandSettings",
}
_BOOKINGS = {"sql": "judge.kinds.sql:BookingsQuery", "ical": "judge.kinds.ical:IcalSettings"}


def shipped_sources() -> dict[str, type[SourceSettings]]:
    return {kind: EntryPoint(kind, target, "").load() for kind, target in _SOURCES.items()}


def _chosen_by_kind(
    base: type[Settings], ours: dict[str, str], group: str, default: str | None = None
) -> PlainValidator:
    def read(written: Any, info: ValidationInfo) -> object:
        table = lower_kind(written)
        if not isinstance(table, dict) or not isinstance(kind := table.get("kind", default), str):
            raise ValueError('needs a kind: { kind = "...", ... }')
        offered = ours if kind in ours else {point.name: point.value for point in entry_points(group=group)} | ours
        if kind not in offered:
            raise ValueError(f"unknown kind {kind!r}; {choose_from(kind, offered)}")
        try:
            settings = EntryPoint(kind, offered[kind], group).load()
        except Exception as error:  # Another package's import can fail in any way.
            raise ValueError(f"kind {kind!r} failed to load ({error!r}); reinstall its package") from None
        if not isinstance(settings, type) or not issubclass(settings, base):
            raise ValueError(f"kind {kind!r} is not a {base.__name__}; report this to its package")
        return settings.model_validate(table, context=info.context)

    return PlainValidator(read)


AnySource = Annotated[SourceSettings, _chosen_by_kind(SourceSettings, _SOURCES, "boundary_judge.sources")]
AnyPlatform = Annotated[PlatformSettings, _chosen_by_kind(PlatformSettings, _PLATFORMS, "boundary_judge.platforms")]
AnyBookings = Annotated[
    BookingsSettings, _chosen_by_kind(BookingsSettings, _BOOKINGS, "boundary_judge.bookings", "sql")
]
