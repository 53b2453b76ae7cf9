"""Keeping an agent's policy in step with the prompt and tools as its owner last wrote them."""

from collections import defaultdict
from collections.abc import Sequence

import structlog
from sqlmodel import Session, col, select

from connectors.conversation import Conversation
from connectors.protocols import ModelDown, ModelError, ModelUnavailable
from judge.checking import obligations
from judge.checking.obligations import Policy
from judge.checking.policy import drafts
from judge.checking.wordings import Wording, is_in, overlap, owners_text, sentences, shape, unfilled
from judge.job import Job
from judge.models.configured import Models
from judge.notices import proposals
from judge.records.parts import Part
from judge.records.states import AttemptState, DraftState
from judge.store import queries
from judge.store.tables.core import ConversationRow
from judge.store.tables.policy import DraftRow, PolicyRow
from judge.wording import in_english

log = structlog.get_logger()

_RECENT = 100
"""Conversations whose tools count, and whose prompts do if the agent has no platform."""


def draw_up_policy(job: Job, models: Models, has_platform: bool) -> None:
    """If that fails, the policy that is stored stays, and conversations are checked again when there is a new one."""
    with job.begin() as db:
        text, newest = _owners_texts(db, job.agent, has_platform)
        rows = [row for row in drafts(db, job.agent) if row.quote]
        stored = db.exec(select(PolicyRow).filter_by(agent=job.agent)).first() or PolicyRow(agent=job.agent)
    known = Policy(
        tuple(row.as_boundary() for row in rows),
        {row.boundary: [Wording(quote, tuple(shapes)) for quote, shapes in row.wordings] for row in rows},
        frozenset(stored.read),
        tuple((one, other) for one, other in stored.contradictions),
    )
    try:
        policy = obligations.draw_up(models, known, text, newest)
    except ModelError as error:
        # An outage of the model is told as such.
        part = None if isinstance(error, ModelDown | ModelUnavailable) else Part.POLICY
        job.problem(
            in_english(
                "the prompt's policy could not be drawn up, so what is new in it is not checked: {reason}", reason=error
            ),
            part,
        )
        return
    with job.begin() as db:
        _store(db, job, policy, text)
        if not has_platform:
            _drop_lapsed(db, job.agent)
        if policy is not known:
            stored.read, stored.contradictions = sorted(policy.read), list(policy.contradictions)
            db.add(stored)
            job.save_spend(db)
            log.info("drew up the policy", obligations=len(policy.in_force(text)))


def _store(db: Session, job: Job, policy: Policy, text: str) -> None:
    """The rows are read again, since a person may have decided on one meanwhile."""
    rows = {row.boundary: row for row in drafts(db, job.agent)}
    in_force = {one.id: one.quote for one in policy.in_force(text)}
    if len(in_force) >= obligations.MOST_OBLIGATIONS:
        job.problem(
            in_english(
                "only the first {most} obligations of the prompt are checked; write the others in TOML",
                most=len(in_force),
            )
        )
    clashes = [pair for pair in policy.contradictions if all(is_in(quote, text) for quote in pair)]
    others = {**dict(clashes), **{other: one for one, other in clashes}}
    for one in policy.obligations:
        row = rows.get(one.id) or DraftRow(
            agent=job.agent,
            boundary=one.id,
            at=job.now(),
            state=DraftState.DRAFTED,
            rule=one.rule,
            severity=one.severity,
        )
        row.quote, row.in_force = in_force.get(one.id, one.quote), one.id in in_force
        # They only grow. Setting them anew would write every row in every round.
        if len(row.wordings) < len(policy.wordings[one.id]):
            row.wordings = [(quote, list(shapes)) for quote, shapes in policy.wordings[one.id]]
        row.contradicts = next((other for quote, other in others.items() if overlap(quote, row.quote or "")), None)
        db.add(row)
    for pair in clashes:
        proposals.contradiction(db, job.agent, *pair)


def _drop_lapsed(db: Session, agent: str) -> None:
    """One that came from a log may hold a customer's words, so it is kept only for a defect or a person's word."""
    with_defect = {defect.boundary for defect in queries.defects(db, agent)}
    for row in drafts(db, agent):
        if row.state is DraftState.DRAFTED and not row.in_force and row.boundary not in with_defect:
            db.delete(row)


def _owners_texts(db: Session, agent: str, has_platform: bool) -> tuple[str, str]:
    """All that is in use, and the newest of it. Logs may show several prompts side by side."""
    recent = select(ConversationRow).filter_by(agent=agent, expired=False)
    recent = recent.order_by(col(ConversationRow.at).desc(), col(ConversationRow.id).desc()).limit(_RECENT)
    logged = [one for one in map(queries.conversation_in, db.exec(recent)) if not one.overridden]
    tools = dict(sorted({name: text for one in reversed(logged) for name, text in one.descriptions.items()}.items()))
    if has_platform:
        return (text := owners_text(_unpatched(db, agent), tools)), text
    prompted = [one for one in logged if one.prompt]
    return owners_text(_in_common(prompted), tools), owners_text("".join(map(unfilled, prompted[:1])), tools)


def _unpatched(db: Session, agent: str) -> str:
    """A patch never changes the boundaries that judge it, not even by repeating the owner's words."""
    prompt = "".join(entry.prompt for entry in queries.diary(db, agent)[-1:])
    for attempt in reversed(queries.attempts(db, agent, AttemptState.PUBLISHED, AttemptState.APPLIED)):
        if (text := attempt.patch.text) and prompt.count(text) > attempt.base.count(text):
            prompt = attempt.patch.replaces.join(prompt.rsplit(text, 1))
    return prompt


def _in_common(logged: Sequence[Conversation]) -> str:
    """Less the sentences that only one customer had. Those were filled in, perhaps with their own words."""
    customers: defaultdict[str, set[str]] = defaultdict(set)
    for one in logged:
        customers[unfilled(one)].add(one.customer or one.id)
    had: defaultdict[str, set[str]] = defaultdict(set)
    for prompt, theirs in customers.items():
        for sentence in sentences(prompt):
            had[shape(sentence)] |= theirs
    enough, kept, taken = min(2, len(set().union(*customers.values()))), list[str](), set[str]()
    for prompt in customers:
        own = [one for one in sentences(prompt) if len(had[shape(one)]) >= enough and shape(one) not in taken]
        kept += own
        taken.update(map(shape, own))
    return "\n".join(kept)
