"""Writing a goal for a defect, and reading one back."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from sqlmodel import Session, col, select

from boundaries import loader
from connectors import variables
from connectors.git.program import LINK, Git
from judge.agent import Judge
from judge.checking.corrections import accepted
from judge.config import AgentSettings, Config
from judge.errors import JudgeError
from judge.kinds.goal import GoalSettings
from judge.people.goals.terms import Pinned, Terms, covers
from judge.records.cases import Case
from judge.records.patch import contains
from judge.repair import planning
from judge.repair.remembering import keeping
from judge.replay.grading import kept_boundaries
from judge.store import frozen, queries, suite
from judge.store.tables.core import ConversationRow, DefectRow
from judge.store.tables.goals import GoalRow
from judge.tracking.subjects import rules_of


def find_defect(judge: Judge, wanted: str) -> DefectRow:
    """By its number, or by its boundary."""
    with judge.store.begin() as db:
        defects = [defect for agent in judge.config.agents for defect in queries.defects(db, agent.name)]
    found = [defect for defect in defects if wanted.strip().lower() in (str(defect.id), str(defect.subject))]
    if len(found) != 1:
        raise JudgeError(f"there is no single defect {wanted}; give its number in `judge status`")
    return found[0]


def load(judge: Judge, number: int | None) -> tuple[GoalRow, Terms]:
    """By default, the latest."""
    query = select(GoalRow).where(col(GoalRow.agent).in_([agent.name for agent in judge.config.agents]))
    with judge.store.begin() as db:
        rows = db.exec(query.order_by(col(GoalRow.id).desc()))
        row = next((row for row in rows if number in (None, row.id)), None)
    if not row:
        raise JudgeError(f"there is no goal {number or 'yet'}; `judge goal DEFECT` writes one")
    terms = Terms.model_validate(row.terms)
    if terms.digest != row.digest:
        raise JudgeError(f"goal {row.id} was changed after it was written; write a new one")
    return row, terms


def settings_of(config: Config, agent: AgentSettings) -> GoalSettings:
    """With no table, a goal is about the prompt file, in the repository that holds it."""
    if agent.goal:
        return agent.goal
    prompt = _live_prompt(agent)
    if not prompt or not (top := Git(prompt.parent).top()):
        raise _mistake(config, agent, "", 'missing; add such as goal = { repository = "../app", prompt = "prompt.md" }')
    return GoalSettings(repository=top)


def write(judge: Judge, defect: DefectRow, by: str) -> GoalRow:
    config, agent = judge.config, judge.config.agent(defect.agent)
    settings = settings_of(config, agent)
    git, base = _repository(config, agent, settings)
    modes = git.modes(base)
    prompt = settings.prompt or next(_within(git.folder, [_live_prompt(agent)]), None)
    files = settings.files or ((prompt,) if prompt else ())
    for key, problem in _unfit(agent, settings, git.folder, modes, prompt, files):
        raise _mistake(config, agent, key, problem)
    with judge.store.begin() as db:
        boundaries = {boundary.id: boundary for boundary in config.boundaries_of(agent, accepted(db, agent.name))}
        if not (rule := rules_of(db, agent.name, boundaries.values()).get(defect.subject)):
            raise JudgeError(f"{defect.subject} is no longer in use, so nothing could prove a repair; switch it on")
        cases = _cases(db, defect)
    judged_by = {name for _, case in cases for name in kept_boundaries(case.expect)} & set(boundaries)
    text = git.text(f"{base}:{prompt}") if prompt else ""
    terms = Terms(
        boundary=str(rule.subject),
        rule=rule.text,
        instead=rule.instead,
        repository=str(git.folder),
        base=base,
        files=files,
        locked=_locked(config, agent, git, base, [pinned.hash for pinned, _ in cases]),
        prompt=prompt,
        replay=settings.replay,
        constraints=settings.constraints,
        passages=tuple(passage for passage in agent.protected if contains(text, passage)),
        variables=tuple(sorted(variables.names(text))),
        checks=settings.checks,
        cases=tuple(pinned for pinned, _ in cases),
        versions={name: boundaries[name].version for name in judged_by},
        repeats=agent.suite.repeats,
    )
    written = terms.model_dump(mode="json")
    row = GoalRow(agent=agent.name, defect_id=defect.id, at=judge.clock(), by=by, terms=written, digest=terms.digest)
    with judge.store.begin() as db:
        db.add(row)
    return row


def left_out(terms: Terms) -> list[str]:
    """Files in the scope that differ in the owner's checkout, such as a prompt that the judge has patched."""
    git = Git(Path(terms.repository))
    # Unlike `git diff`, `git status` can be kept from refreshing the owner's index.
    edited = (entry[3:] for entry in git("status", "--porcelain", "-z", "--no-renames", "-uno").split("\0")[:-1])
    return [path for path in edited if terms.allows(path)]


def _mistake(config: Config, agent: AgentSettings, key: str, problem: str) -> JudgeError:
    return JudgeError(f"{config.path}: agents[{agent.name}].goal{key}: {problem}")


def _live_prompt(agent: AgentSettings) -> Path | None:
    path = getattr(agent.platform, "path", None)
    return path.resolve() if isinstance(path, Path) else None


def _within(top: Path, paths: Sequence[object]) -> Iterator[str]:
    resolved = (path.resolve() for path in paths if isinstance(path, Path))
    return (str(path.relative_to(top)) for path in resolved if path.is_relative_to(top))


def _repository(config: Config, agent: AgentSettings, settings: GoalSettings) -> tuple[Git, str]:
    git = Git(settings.repository.resolve())
    if git.top() != git.folder:
        raise _mistake(config, agent, ".repository", f"{git.folder} is not the top of a git checkout; name that folder")
    base = git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{settings.base}^{{commit}}", fine=(0, 1, 128))
    if not base:
        raise _mistake(config, agent, ".base", f"{settings.base} is no commit; name a branch, or make a first commit")
    return git, base


def _unfit(
    agent: AgentSettings,
    settings: GoalSettings,
    top: Path,
    modes: dict[str, str],
    prompt: str | None,
    files: Sequence[str],
) -> Iterator[tuple[str, str]]:
    """Each key that would have the suite test, or the coding agent change, something other than the worktree."""
    if prompt and not modes.get(prompt, "").startswith("100"):
        yield ".prompt", f"{prompt} is not a plain file in {settings.base}; commit it, or name the one that is"
    if not settings.replay:
        if not agent.platform or agent.platform.kind == "command":
            yield ".replay", 'missing; give the replay script as it runs from the top, such as ["python3", "replay.py"]'
        if not prompt:
            yield ".prompt", "missing; name the repository's prompt file, or give a `replay` script"
        elif not any(covers(pattern, prompt) for pattern in files):
            yield ".files", f"the suite sees only {prompt}; add it, or give a `replay` script that runs the code"
    if not files:
        yield ".files", "missing; list the files that may change"
    for path in (path for path, mode in modes.items() if mode == LINK and any(covers(one, path) for one in files)):
        yield ".files", f"{path} is a symbolic link, and may lead out of the worktree; leave it out"
    for key, commands in ((".replay", [settings.replay or ()]), (".checks", settings.checks)):
        named = [Path(word) for command in commands for word in command if word.startswith("/")]
        for path in (path for path in _within(top, named) if path in modes or path == "."):
            yield key, f"it names {top / path}, which is not the changed copy; write {path!r}"


def _locked(config: Config, agent: AgentSettings, git: Git, base: str, hashes: Sequence[str]) -> tuple[str, ...]:
    rules = [
        config.path.parent / Path(name).expanduser() for name in agent.boundaries if name.lower() not in loader.PACKS
    ]
    search = ("grep", "--no-color", "-lzF", "-f", "-", base, "--", ":(icase)*.json")
    exported = git(*search, given="\n".join(hashes).encode(), fine=(0, 1)).split("\0")[:-1]
    own = _within(git.folder, [config.path, *rules, *agent.facts])
    return tuple(sorted({*own, *(path.removeprefix(f"{base}:") for path in exported)}))


def _cases(db: Session, defect: DefectRow) -> list[tuple[Pinned, Case]]:
    """The suite, and the defect's failures that are not in it yet."""
    entries, broken = suite.entries(db, defect.agent)
    for name, problem in broken.items():
        raise JudgeError(f"{name}: {problem}, or `judge cases retire` it")
    own = {row.name for row in suite.rows(db, defect.agent) if row.subject == defect.subject}
    cases = {e.case.id: (Pinned(name=e.name, hash=e.case.id, own=e.name in own), e.case) for e in entries}
    failures = planning.failures(db, defect)
    bare = frozen.load(db, defect.agent, (failure.case.id for failure in failures if not failure.case.expect))
    for number, (failed, row) in enumerate(bare.values(), 1):
        case = keeping(failed, defect)
        frozen.store(
            db, defect.agent, case, db.get(ConversationRow, row.conversation_id) if row.conversation_id else None
        )
        cases.setdefault(case.id, (Pinned(name=f"defect-{defect.id}-{number}", hash=case.id, own=True), case))
    if not any(pinned.own for pinned, _ in cases.values()):
        raise JudgeError(f"defect {defect.id} has no case that could prove a repair; wait until it is seen again")
    return sorted(cases.values(), key=lambda pair: not pair[0].own)
