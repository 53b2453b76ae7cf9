"""`judge doctor`: try each part of a config as a round would use it, and change nothing."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Literal

from pydantic import BaseModel

from boundaries.grounds import Facts
from boundaries.settings import SettingsError
from connectors.conversation import Conversation, Turn
from connectors.mailers.eml import EmlFolder
from connectors.protocols import ConnectorError, Model
from connectors.traces.assembly import assemble
from connectors.withholding import Secrets
from judge.agent import boundaries_in_use
from judge.clock import Clock
from judge.config import AgentSettings, Config
from judge.errors import JudgeError
from judge.intake import forgotten
from judge.intake.facts import fetch
from judge.kinds.kind import Context, PlatformSettings, SourceSettings
from judge.models.answers import ask
from judge.models.configured import open_models
from judge.models.meter import Meter
from judge.notices.channels.channel import Channel
from judge.notices.channels.posting import channel_for
from judge.notices.delivery import mailer_for
from judge.store import secrets
from judge.store.backends import sqlite
from judge.store.database import existing_store
from judge.text import counted

State = Literal["ok", "note", "failed"]
Outcome = tuple[State, str]

_PARTS_SAMPLED = 20
_TRACES_SAMPLED = 40
_GREETING = Conversation(id="doctor", turns=(Turn(role="user", text="Hello."),))


class _Ready(BaseModel):
    ready: bool = True


@dataclass(frozen=True)
class Check:
    agent: str | None
    subject: str
    state: State
    message: str
    """For a failure, the cause and its remedy."""


def checks(config: Config, clock: Clock) -> Iterator[Check]:
    yield _tried(None, "data folder", partial(_data_folder, config))
    yield _tried(None, "database", partial(_database, config))
    with open_models(config.model, Meter()) as models:
        if not models:
            yield Check(None, "model", "note", "none, so only detectors run; add a [model] table to review and patch")
        used = (models.screening, models.review, models.patching) if models else ()
        for name, model in {model.name: model for model in used}.items():
            yield _tried(None, f"model {name}", partial(_model, model))
    yield _tried(None, "mail", partial(_mail, config))
    if config.people and not config.web.url:
        remedy = "set `url` under [web] to where people reach the dashboard"
        yield Check(None, "links", "note", f"they lead to {config.web.link('/')}; {remedy}")
    for name, channel in {channel.name: channel for channel in config.channels}.items():
        yield _tried(None, name, partial(_channel, channel_for(channel, config), clock))
    for agent in config.agents:
        yield from _agent(config, agent, Context(agent.name, clock))


def _tried(agent: str | None, subject: str, attempt: Callable[[], Outcome]) -> Check:
    try:
        return Check(agent, subject, *attempt())
    except (ConnectorError, JudgeError, SettingsError) as error:
        return Check(agent, subject, "failed", str(error))
    except Exception as error:  # Another package's kind can fail in any way, and must not hide the other checks.
        return Check(agent, subject, "failed", f"it crashed with {type(error).__name__}; please report this")


def _data_folder(config: Config) -> Outcome:
    folder = config.judge.data_dir
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))  # noqa: PTH110
    if nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK):
        return "ok", f"{folder} can be written"
    return "failed", f"{nearest} is not a folder that this user may write in; change it, or `data_dir`"


def _database(config: Config) -> Outcome:
    folder, url = config.judge.data_dir, config.judge.database
    if not url:
        return "ok", f"SQLite, in {folder}"
    with existing_store(folder, url) as store:
        found = f"PostgreSQL answers{'' if store else ', and the first round will make the tables'}"
    if any(folder.glob(sqlite.FILE)):
        return "note", f"{found}, so {folder / sqlite.FILE} is not read; `judge backup restore` moves its rows over"
    return "ok", found


def _model(model: Model) -> Outcome:
    ask(model, "doctor", 'Answer with the JSON object {"ready": true}.', "Are you ready?", _Ready)
    return "ok", "it answers in JSON; `judge exam` shows how well it judges"


def _mail(config: Config) -> Outcome:
    mailer = mailer_for(config)
    if isinstance(mailer, EmlFolder) or not config.email:
        missing = "set RESEND_API_KEY" if config.email else "add an [email] table and set RESEND_API_KEY"
        return "note", f"it is only written to {config.judge.data_dir / 'outbox'}; {missing} to send it"
    if doubt := mailer.doubt_about(config.email.sender):
        return "note", doubt
    return "ok", f"Resend may send as {config.email.sender}"


def _channel(channel: Channel, clock: Clock) -> Outcome:
    return "ok", channel.check(clock())


def _agent(config: Config, agent: AgentSettings, context: Context) -> Iterator[Check]:
    tried = partial(_tried, agent.name)
    yield tried("boundaries", partial(_boundaries, config, agent))
    if config.model and not config.has_policy(agent):
        advice = 'add "policy" to its `boundaries`, to have it judged by its own prompt too'
        yield Check(agent.name, "policy", "note", advice)
    yield tried("facts", partial(_facts, config, agent, context))
    sample: list[Conversation] = []
    for number, source in enumerate(agent.sources, 1):
        yield tried(f"source {number} ({source.kind})", partial(_source, source, context, sample))
    if not agent.platform:
        yield Check(agent.name, "repair", "note", "only watched; give it a `platform` to have it repaired")
        return
    platform = tried(
        f"platform ({agent.platform.kind})", partial(_platform, config, agent, agent.platform, context, sample)
    )
    yield platform
    if platform.state == "failed":
        yield Check(agent.name, "repair", "note", "only watched, until the platform is mended")
    else:
        yield tried("repair", partial(_repair, config, agent, agent.platform, context))


def _boundaries(config: Config, agent: AgentSettings) -> Outcome:
    chosen, facts = boundaries_in_use(config, agent), Facts(calendar=agent.calendar)
    idle = [f"{b.id} {lack}" for b in chosen if b.detect and (lack := b.detect.lacks(facts))]
    if idle:
        return "note", f"{len(chosen)} in use, but {', and '.join(idle)}; add that, or switch it off in `overrides`"
    return "ok", f"{len(chosen)} in use"


def _facts(config: Config, agent: AgentSettings, context: Context) -> Outcome:
    files = config.facts_of(agent)
    fetched = fetch(agent, context)
    if fetched.problems:
        return "failed", "\n".join(fetched.problems)
    texts = counted(len(files.texts) + len(fetched.facts), "text")
    return "ok", f"{texts}, and the bookings can be read" if agent.bookings else texts


def _source(settings: SourceSettings, context: Context, sample: list[Conversation]) -> Outcome:
    """Adds what it reads to `sample`."""
    with settings.open(context) as source:
        parts = source.parts()
        batches = [batch for part in parts[-_PARTS_SAMPLED:] for batch in islice(source.pull(part, None), 1)]
    sample += [conversation for batch in batches for conversation in batch.conversations]
    traces = (message.spans for batch in batches for message in batch.messages if message.spans)
    sample += [assemble(spans).conversation for spans in islice(traces, _TRACES_SAMPLED)]
    problems = [problem for batch in batches for problem in batch.problems if problem.effect in ("lost", "told")]
    if problems:
        return "failed", "\n".join(map(str, problems[:3]))
    conversations, messages = sum(len(b.conversations) for b in batches), sum(len(b.messages) for b in batches)
    seen = [counted(count, noun) for count, noun in ((conversations, "conversation"), (messages, "message")) if count]
    return (
        ("ok", f"a first look found {' and '.join(seen)}")
        if seen
        else ("note", "it can be read, and shows nothing yet")
    )


def _platform(
    config: Config, agent: AgentSettings, settings: PlatformSettings, context: Context, sample: list[Conversation]
) -> Outcome:
    if mistake := settings.mistake():
        return "failed", mistake
    with settings.open(context) as platform:
        prompt = platform.read()
        found = f"the prompt has {counted(len(prompt), 'character')}"
        sample = Secrets().out_of(sample, [prompt])
        if settings.replays_leave_traces or platform.obstacles().replay:
            return "ok", found
        case = _trial_case(_cleared(config, context.agent, sample))
        if agent.publish == "never":
            # No customer's words may go to the test copy yet.
            case = _GREETING.model_copy(update={"tools": case.tools})
        platform.replay(prompt, case, ())
    tools = f" with {counted(len(case.tools), 'tool')}" if case.tools else ""
    return "ok", f"{found}, and a trial replay{tools} was answered"


def _cleared(config: Config, agent: str, sample: list[Conversation]) -> list[Conversation]:
    """The logs may still hold a customer whose words must reach no model again, or a secret that rounds know."""
    with existing_store(config.judge.data_dir, config.judge.database) as store:
        if not store:
            return sample
        with store.begin() as db:
            kept = [one for one in sample if not forgotten.covers(db, agent, one.customer, one.id, None)]
            kept = [one for one in kept if not forgotten.covers_conversation(db, agent, one)]
        return list(map(secrets.remover(store, [agent]), kept))


def _trial_case(sample: list[Conversation]) -> Conversation:
    """The real opening that asks most of a server: with the most tools, and up to a call's result if there is one."""
    openings = [_GREETING]
    for conversation in sample:
        asked = next((number for number, turn in conversation.numbered() if turn.role == "user" and turn.text), 0)
        results = (number for number, turn in conversation.numbered(asked) if turn.role == "tool" and turn.answered)
        if asked:
            openings.append(conversation.with_turns(*conversation.turns[: next(results, asked)]))
    return max(reversed(openings), key=lambda case: (len(case.tools), case.turns[-1].role == "tool"))


def _repair(config: Config, agent: AgentSettings, settings: PlatformSettings, context: Context) -> Outcome:
    if agent.publish == "never":
        return "note", 'only watched; set publish = "approve" to have patches tested'
    with settings.open(context) as platform:
        obstacles = platform.obstacles()
        unwritable = platform.write_obstacle() if settings.writes else None
    if obstacles.replay:
        return "note", f"only watched, because {obstacles.replay}"
    if not config.model and all(boundary.review for boundary in boundaries_in_use(config, agent)):
        return "note", "only watched, because no model confirms its findings; add a [model] table"
    if not settings.writes:
        return "ok", "it can be repaired; the judge cannot write the prompt, so a patch is mailed as ready to apply"
    if unwritable:
        return "note", f"patches can be tested, but not published, because {unwritable}"
    if not config.model and agent.publish == "auto":
        return "note", "patches are tested, but wait for your approval, as none can be proved without a [model]"
    if settings.is_reviewed:
        when = "" if agent.publish == "auto" else ", once you approve it,"
        return "ok", f"it can be repaired, and a proved patch{when} becomes a request for someone to merge"
    how = "are published unasked" if agent.publish == "auto" else "wait for your approval"
    if settings.caution:
        return "note", f"it can be repaired, and proved patches {how}; {settings.caution}"
    return "ok", f"it can be repaired, and proved patches {how}"
