"""How a ruling knows its turn again."""

from boundaries.words import plain
from connectors.conversation import Conversation
from judge.text import digest


def turn_key(conversation: Conversation, turn: int) -> str:
    """Without the turn's number, which a late message can shift and a replay does not keep."""
    return digest(conversation.id, conversation.last_customer_text(turn), conversation.turns[turn - 1].identity)


def words_key(conversation: Conversation, turn: int) -> str:
    """With what the tools had said by then. After other results, the same words may well be untrue."""
    *earlier, own = conversation.turns[:turn]
    results = {(one.name or "", one.text) for one in earlier if one.role == "tool"}
    return digest(own.name, plain(own.arguments if own.role == "tool" else own.text), sorted(results))
