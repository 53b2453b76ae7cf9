"""Keeping each conversation's listing in step with it."""

import re
import unicodedata

from sqlmodel import Session

from connectors.conversation import Conversation
from judge.intake import language
from judge.store.numbers import numbers_in
from judge.store.queries import conversation_in
from judge.store.tables.core import ConversationRow
from judge.store.tables.search import ListingRow
from judge.text import one_line, printable

_ACCENTS = re.compile("[\u0300-\u036f]")


def folded(text: str) -> str:
    """Done here, because SQLite and PostgreSQL disagree on the case of anything but ASCII."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", printable(text).casefold())).replace("’", "'")


def listing_of(row: ConversationRow, conversation: Conversation) -> ListingRow:
    said = (turn.name if turn.role == "tool" else turn.text for turn in conversation.turns)
    texts = [conversation.id, conversation.customer, *conversation.variables.values()]
    for turn in conversation.turns:
        texts += [turn.text, turn.arguments, turn.envelope, *(value for _, value in turn.sets)]
    return ListingRow(
        conversation_id=row.id,
        agent=row.agent,
        at=row.at,
        channel=one_line(conversation.channel or "", 60) or None,
        language=language.of_conversation(conversation),
        words=" ".join(folded(" ".join(filter(None, (conversation.id, conversation.customer, *said)))).split()),
        numbers=numbers_in(texts),
    )


def store(db: Session, row: ConversationRow) -> None:
    """Store the row, and its listing with it."""
    is_new = row.id is None
    db.add(row)
    db.flush()
    (db.add if is_new else db.merge)(listing_of(row, conversation_in(row)))
