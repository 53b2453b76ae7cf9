"""News of what the judge has drafted, on which only the owner can decide."""

from urllib.parse import urlencode

from sqlmodel import Session

from judge.notices import outbox
from judge.records.notices import Block, Command, Link, Notice, Paragraph
from judge.store.tables.policy import DraftRow
from judge.text import digest, one_line
from judge.wording import say, say_count


def discovered(db: Session, draft: DraftRow, conversations: int) -> None:
    blocks: list[Block] = [
        Paragraph(
            say_count(
                "It showed in {count:,} conversation. This rule would name it:",
                "It showed in {count:,} conversations. This rule would name it:",
                conversations,
            )
        ),
        Paragraph(draft.rule),
        Link(say("See the examples, and decide"), _page(draft.agent)),
        Paragraph(say("Nothing is checked or repaired for it until you accept it."), small=True),
        Command("policy list", say("In a terminal:")),
    ]
    title = say("waiting for you: a new boundary, {name}", name=draft.boundary)
    headline = say("{agent} keeps making a mistake that no boundary names.", agent=draft.agent)
    outbox.add(
        db, draft.agent, Notice("proposal", draft.id, title, "waiting", say("Waiting for you"), headline, blocks)
    )


def contradiction(db: Session, agent: str, one: str, other: str) -> None:
    blocks: list[Block] = [
        *(Paragraph(f"“{one_line(quote, 600)}”") for quote in (one, other)),
        Paragraph(say("Which one holds? Edit the prompt, or accept the one's boundary and switch off the other's.")),
        Link(say("See the policy"), _page(agent)),
        Paragraph(say("Until then no patch is written for either."), small=True),
        Command("policy list", say("In a terminal:")),
    ]
    title = say("waiting for you: the prompt contradicts itself")
    headline = say("{agent} cannot obey both of these.", agent=agent)
    outbox.add(
        db,
        agent,
        Notice("proposal", digest(*sorted((one, other))), title, "waiting", say("Waiting for you"), headline, blocks),
    )


def _page(agent: str) -> str:
    return f"/policy?{urlencode({'agent': agent})}"
