"""Rendering notices for mail, as plain text and as HTML."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from html import escape
from textwrap import indent
from typing import assert_never

from jinja2 import Environment, PackageLoader, StrictUndefined

from judge.config import Config
from judge.notices.commands import names_one, worded
from judge.records.notices import (
    Bar,
    Block,
    Chart,
    Command,
    Comparison,
    Diff,
    Exchange,
    Figures,
    Heading,
    Item,
    Link,
    Notice,
    Paragraph,
    Passage,
)
from judge.text import printable
from judge.wording import say, speaking, spoken

_BAR = 20
_RULE = f"\n{'-' * 60}\n\n"


def part(notice: Notice, config: Config, brief: bool = False) -> tuple[str, str]:
    """Its text, and its card in the HTML."""
    with speaking(notice.language):
        notice = replace(notice, blocks=blocks_for(notice, config))
        text, html = notice.rendered.whole if notice.rendered else (_as_text(notice, config), _as_html(notice, config))
    line = text.partition("\n\n")[0] + "\n"
    return (line, f'<p style="margin:0 4px 14px;font-size:14px">{escape(line)}</p>') if brief else (text, html)


def blocks_for(notice: Notice, config: Config) -> Sequence[Block]:
    """With no people and no address for the dashboard, the reader is whoever runs the judge, and has a terminal."""
    if not (config.people or config.web.url):
        return notice.blocks
    with speaking(notice.language):
        return [
            replace(one, text=worded(one.text)) if isinstance(one, Paragraph) and names_one(one.text) else one
            for one in notice.blocks
            if not isinstance(one, Command)
        ]


def _as_text(notice: Notice, config: Config) -> str:
    text, after_a_gap = notice.headline, False
    for block in notice.blocks:
        stands_apart = isinstance(block, Figures | Comparison) or (isinstance(block, Link) and block.button)
        text += "\n\n" if stands_apart or after_a_gap or isinstance(block, Heading) else "\n"
        text, after_a_gap = text + _text(block, config), stands_apart
    return printable(text) + "\n"


def _text(block: Block, config: Config) -> str:
    match block:
        case Heading():
            return block.text.upper()
        case Paragraph(quoted=True):
            return f"  > {say('Technical detail')}: {block.text}"
        case Paragraph():
            return block.text
        case Figures():
            return "\n".join(f"{figure.label}: {figure.value} {figure.note}" for figure in block.figures)
        case Item():
            return f"- {block.tag}: {block.text}\n  {block.note}"
        case Chart():
            return "\n".join(map(_bar, block.bars))
        case Exchange():
            lines = {say("Customer"): block.customer, say("Agent"): block.said, say("Why"): block.why}
            return "\n".join(f"  {who}: {said}" for who, said in lines.items() if said)
        case Comparison():
            return f"{block.title.upper()}\n" + "\n\n".join(map(_passage, block.passages))
        case Diff():
            return indent(block.text, "  ")
        case Link():
            return f"{block.label}{f' ({block.note})' if block.note else ''}: {address_of(block, config)}"
        case Command():
            return f"{block.lead}\n" * bool(block.lead) + f"  {_command(block, config)}"
        case _:
            assert_never(block)


def _bar(bar: Bar) -> str:
    drawn = ("█" * int(_BAR * bar.parts[0])).ljust(_BAR, "░") if bar.parts else ""
    return f"  {bar.label:>6}  {drawn:{_BAR}}  {bar.value:>5}  {bar.note}"


def _passage(passage: Passage) -> str:
    lines = [passage.title]
    for said in passage.lines:
        lines.append(f"  {said.who}: {said.text}" if said.who else f"  [{said.text}]")
        lines.append(said.result and f"    -> {said.result}")
    return "\n".join(filter(None, [*lines, *passage.notes]))


def address_of(link: Link, config: Config) -> str:
    return link.path if link.outside else config.web.link(link.path)


def _command(command: Command, config: Config) -> str:
    return f"judge {command.arguments} --config {shlex.quote(str(config.path))}"


def _as_html(notice: Notice, config: Config) -> str:
    card = _templates().get_template("notice.html")
    address, command = partial(address_of, config=config), partial(_command, config=config)
    return printable(card.render(notice=notice, say=say, address=address, command=command))


def whole_text(notices: Sequence[str]) -> str:
    return _RULE.join(notices)


def whole_html(cards: Sequence[str], agent: str, subject: str, config: Config) -> str:
    page = _templates().get_template("mail.html")
    with speaking(config.language_of(agent)):
        return printable(
            page.render(language=spoken(), say=say, cards=cards, agent=agent, subject=subject, home=config.web.link())
        )


@cache
def _templates() -> Environment:
    loader = PackageLoader("judge.notices")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
