"""What an agent knows besides its prompt: its knowledge base, its greeting and its workflow's instructions."""

from collections.abc import Iterator

from bs4 import BeautifulSoup

from connectors.elevenlabs.agents import RemoteAgent, Version, found_under
from connectors.elevenlabs.api import Api, parsed, route
from connectors.elevenlabs.payloads import Payload, Text, dig
from connectors.formats.openai_chat import as_text
from connectors.protocols import ConnectorError
from connectors.service import Refused

MAX_DOCUMENTS = 1000
MAX_CHARACTERS = 20_000_000

_OWNERS_WORDS = ("first_message", "additional_prompt", "transfer_message", "voicemail_message")
_TOO_MUCH = "set `knowledge_base = false` on the source, and values that came from it will count as unchecked"


class _Document(Payload):
    id: Text
    type: Text = ""


def document_ids(api: Api, version: Version) -> list[str]:
    ids: dict[str, None] = {}
    for document in _documents(api, version):
        ids[document.id] = None
        if len(ids) > MAX_DOCUMENTS:
            raise ConnectorError(f"the knowledge base has more than {MAX_DOCUMENTS:,} documents; {_TOO_MUCH}")
    return list(ids)


def _documents(api: Api, version: Version) -> Iterator[_Document]:
    for listed in version.everywhere("knowledge_base", "additional_knowledge_base"):
        for entry in (parsed(_Document, entry) for entry in (listed if isinstance(listed, list) else ())):
            if entry.type == "folder":
                inside = api.rows(route("knowledge-base"), "documents", _Document, ancestor_folder_id=entry.id)
                yield from (document for document in inside if document.type != "folder")
            else:
                yield entry


def facts(agent: RemoteAgent, with_documents: bool) -> list[str]:
    version = agent.main()
    texts = [text for text in version.everywhere(*_OWNERS_WORDS) if isinstance(text, str)]
    texts += [*version.step_prompts.values(), *version.language_prompts.values()]
    texts += [text for script in version.scripts.values() for text in script]
    # The constants that `update_state` assigns, and the filler for a slow reply.
    texts += found_under(list(version.everywhere("updates")), "value")
    texts += found_under(list(version.everywhere("soft_timeout_config")), "message")
    # Not every `phone_number`: an editor's placeholder of that name is only an example.
    texts += [as_text(dig(goal, "phone_number")) for goal in version.everywhere("transfer_destination")]
    size = 0
    for document in document_ids(agent.api, version) if with_documents else ():
        texts.append(_content(agent.api, document))
        if (size := size + len(texts[-1])) > MAX_CHARACTERS:
            raise ConnectorError(f"the knowledge base has more than {MAX_CHARACTERS:,} characters; {_TOO_MUCH}")
    return list(dict.fromkeys(filter(None, map(as_text, texts))))


def _content(api: Api, document: str) -> str:
    try:
        content = as_text(api.get(route("knowledge-base", document, "content")))
    except Refused as refusal:
        remedy = f"let the key read it, or {_TOO_MUCH}"
        raise ConnectorError(f"knowledge-base document {document} gave status {refusal.status}; {remedy}") from None
    if "</" not in content:
        return content
    # Files and pages come as HTML. Cells must stay apart, or two numbers would read as one.
    return BeautifulSoup(content, "html.parser").get_text(" ", strip=True)
