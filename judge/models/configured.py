"""The configured models, behind the meter and the masks."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from connectors.protocols import Model
from judge.kinds.daemon import ModelSettings
from judge.models.masking import Masked
from judge.models.meter import Meter, Metered


@dataclass(frozen=True)
class Models:
    screening: Model
    review: Model
    patching: Model
    max_characters: int = 200_000
    concurrency: int = 1


@contextmanager
def open_models(settings: ModelSettings | None, meter: Meter) -> Iterator[Models | None]:
    if settings is None:
        yield None
        return
    # The SDK takes a while to load, which a run on detectors alone is spared.
    from connectors.models.chat import Chat
    from connectors.models.json_model import JsonModel

    names = [name or settings.name for name in (settings.screening, settings.review, settings.patching)]
    with ExitStack() as stack:
        models: dict[str, Model] = {}
        for name in set(names):
            chat = stack.enter_context(closing(Chat(name, settings.base_url, settings.api_key_env, settings.timeout)))
            metered = Metered(JsonModel(chat, settings.sampling), meter)
            models[name] = Masked(metered, everything=settings.mask)
        screening, review, patching = (models[name] for name in names)
        yield Models(screening, review, patching, settings.max_characters, settings.concurrency)
