"""Taking a quoted conversation out of notices, their mails and the outbox's files. The news itself stays."""

import uuid
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from email import message_from_bytes
from email.message import EmailMessage
from email.policy import default
from pathlib import Path

from markupsafe import escape
from sqlmodel import Session, col, select

from connectors.chunks import chunks
from connectors.disk import replace_file
from judge.config import Config
from judge.errors import JudgeError
from judge.notices import outbox
from judge.records.notices import Block, Comparison, Diff, Exchange, Notice, Paragraph, Rendered
from judge.records.states import Origin
from judge.retention.rows import GONE, may_quote
from judge.store.tables.mail import MailRow, NoticeRow
from judge.store.tables.repair import AttemptRow, CaseRow


def quoting(db: Session, agent: str, conversations: Iterable[int], cases: set[str]) -> list[NoticeRow]:
    wanted = [col(NoticeRow.case_digest).in_(some) for some in chunks(cases)]
    for some in chunks(conversations):
        # A case may outlive its conversation, for the suite's sake. A mail has no such need.
        copies = select(CaseRow.digest).where(col(CaseRow.conversation_id).in_(some))
        wanted += [col(NoticeRow.conversation_id).in_(some), col(NoticeRow.case_digest).in_(copies)]
    found = [row for which in wanted for row in db.exec(select(NoticeRow).filter_by(agent=agent).where(which))]
    for attempt in (
        db.exec(select(AttemptRow).filter_by(agent=agent, origin=Origin.MODEL_WITH_CONVERSATIONS)).all()
        if cases
        else ()
    ):
        for line in attempt.patch.text.splitlines() if may_quote(attempt, cases) else ():
            found += saying(db, agent, ("waiting", "ready", "pending"), line.strip(), GONE)
    return found


def saying(db: Session, agent: str, kinds: Sequence[str], words: str, instead: str) -> list[NoticeRow]:
    """Replace these words in the notices that hold them. `unquote` then mends their mails."""
    found = []
    for notice in db.exec(select(NoticeRow).filter_by(agent=agent).where(col(NoticeRow.kind).in_(kinds))).all():
        if words and (reworded := _reworded(notice.body, words, instead)) != notice.body:
            notice.body = reworded
            found.append(notice)
    return found


def _reworded(notice: Notice, words: str, instead: str) -> Notice:
    if notice.rendered:
        text, html = notice.rendered.unquoted
        changed = text.replace(words, instead), html.replace(escape(words), instead)
        return replace(notice, rendered=Rendered(changed, changed)) if words in text else notice
    blocks = [
        replace(b, text=b.text.replace(words, instead)) if isinstance(b, Paragraph | Diff) else b for b in notice.blocks
    ]
    return replace(notice, blocks=blocks)


def _is_personal(block: Block) -> bool:
    return isinstance(block, Exchange | Comparison) or (isinstance(block, Paragraph) and block.personal)


def unquote(db: Session, config: Config, notices: Sequence[NoticeRow], files: bool = True) -> int:
    """How many mails that changed. A post to a channel holds no words until it leaves."""
    for notice in notices:
        body, old = notice.body, notice.body.rendered
        blocks = [block for block in body.blocks if not _is_personal(block)]
        notice.body = replace(body, blocks=blocks, rendered=old and Rendered(old.unquoted, old.unquoted))
        notice.conversation_id = notice.case_digest = None
    mails = [mail for batch in {notice.mail_id for notice in notices} if batch for mail in outbox.copies(db, batch)]
    for mail in mails:
        outbox.compose(db, config, mail)
        if not mail.sent_at:
            # Resend refuses a known key with another body.
            mail.key = uuid.uuid4().hex
        try:
            for path in _files_of(mail, config.judge.data_dir / "outbox") if files else ():
                _rewrite(path, mail)
        except OSError as error:
            raise JudgeError(f"{error.filename}: {error.strerror}; make the outbox writable") from None
    return len(mails)


def _files_of(mail: MailRow, folder: Path) -> Iterator[Path]:
    """A crash may have come between writing the file and noting its name."""
    for path in folder.glob(f"{mail.at:%Y%m%d-%H%M%S}-*.eml"):
        if path.name == Path(mail.result).name if mail.sent_at else _may_be(_read(path), mail):
            yield path


def _may_be(message: EmailMessage, mail: MailRow) -> bool:
    return message["Subject"] == mail.subject and mail.reader in ("", message["To"])


def _read(path: Path) -> EmailMessage:
    return message_from_bytes(path.read_bytes(), policy=default.clone(max_line_length=998))


def _rewrite(path: Path, mail: MailRow) -> None:
    message = _read(path)
    message.clear_content()
    message.set_content(mail.text)
    message.add_alternative(mail.html, subtype="html")
    replace_file(path, message.as_bytes())
