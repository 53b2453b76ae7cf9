"""Platform `git`: the live prompt is a file on a branch, and replays go to the agent's own model."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256

from connectors.conversation import Conversation, Turn
from connectors.git.clone import Clone
from connectors.git.content import prompt_in, saved_like
from connectors.git.github import Pull, Pulls
from connectors.models.agent_model import AgentModel
from connectors.protocols import ConnectorError, Note, Platform, Reply, Request, Revision

_TRIES = 3
# What begins a mention, a reference to an issue, a link, markup, or a command such as [skip ci].
_ACTIVE = re.compile(r"[@#<\[]|\bGH-|:(?=//)|\bwww(?=\.)", re.IGNORECASE)


class GitPlatform(Platform):
    """With `pulls`, a change is a pull request from a branch of its own. Without, it is a commit on the live branch."""

    def __init__(self, clone: Clone, pulls: Pulls | None, model: AgentModel) -> None:
        self._clone, self._pulls, self._model = clone, pulls, model
        self._last_read: str | None = None

    @property
    def fingerprint(self) -> str:
        return self._model.fingerprint

    def replay(self, prompt: str, history: Conversation, recorded: Sequence[Turn]) -> Reply:
        return self._model.reply(prompt, history)

    def revisions(self) -> Iterator[Revision]:
        return self._clone.revisions()

    def read(self) -> str:
        self._last_read = self._prompt_at(self._clone.fetch())
        return self._last_read

    def write(self, prompt: str) -> None:
        self.write_with_note(prompt, Note(self._clone.fetch() + prompt, "Change the agent's prompt", ""))

    def write_with_note(self, prompt: str, note: Note) -> Request | None:
        title, text = _inert(note.title), _inert(note.text)
        message, branch = f"{title}\n\n{text}".strip() + "\n", self._branch(note.key)
        if self._pulls and (pull := self._pulls.find(branch)):
            return self._as_request(self._pulls, pull)
        head = self._unedited_head()
        if self._prompt_at(head) == prompt:
            return None
        if not self._pulls:
            self._push_live(head, prompt, message)
            return None
        if not self._clone.has_branch(branch):
            self._clone.push(self._commit(head, prompt, message), branch)
        else:
            left = self._clone.fetch(branch)
            if not self._clone.changes_only_the_file(head, left) or self._prompt_at(left) != prompt:
                raise ConnectorError(f"the branch {branch} holds something other than the judge's change; delete it")
        return self._as_request(self._pulls, self._pulls.open(branch, title, text))

    def request(self, key: str) -> Request | None:
        if self._pulls and (pull := self._pulls.find(self._branch(key))):
            return self._as_request(self._pulls, pull)
        return None

    def withdraw(self, key: str, why: str) -> None:
        if self._pulls and (pull := self._pulls.find(self._branch(key))) and pull.state == "open":
            self._pulls.close(pull, _inert(why))

    def tidy(self, key: str) -> None:
        clone, branch = self._clone, self._branch(key)
        if self._pulls and clone.has_branch(branch) and not self._pulls.is_in_use(branch):
            head = clone.fetch(branch)
            if clone.is_own(head):
                clone.delete(branch, head)

    def write_obstacle(self) -> str | None:
        clone = self._clone
        try:
            clone.push(clone.fetch(), self._branch("") if self._pulls else clone.branch, dry_run=True)
            if self._pulls:
                self._pulls.try_opening()
        except ConnectorError as error:
            return str(error)
        return None

    def _push_live(self, head: str, prompt: str, message: str) -> None:
        """A commit to other files may get in first. The change then goes on top of it."""
        for left in reversed(range(_TRIES)):
            try:
                self._clone.push(self._commit(head, prompt, message), self._clone.branch)
            except ConnectorError:
                tried, head = head, self._unedited_head()
                if head == tried or not left:
                    raise
            else:
                self._last_read = prompt
                return

    def _unedited_head(self) -> str:
        head = self._clone.fetch()
        if self._last_read not in (None, self._prompt_at(head)):
            raise ConnectorError(f"{self._clone.file} has just been changed; the next round goes on from that change")
        return head

    def _commit(self, head: str, prompt: str, message: str) -> str:
        return self._clone.commit(head, saved_like(self._clone.content(head), prompt), message)

    def _prompt_at(self, commit: str) -> str:
        try:
            return prompt_in(self._clone.content(commit))
        except UnicodeDecodeError:
            raise ConnectorError(f"{self._clone.file}: not UTF-8 text; save the prompt as UTF-8") from None

    def _branch(self, key: str) -> str:
        return "boundary-judge/" + sha256(f"{self._clone.branch} {self._clone.file} {key}".encode()).hexdigest()[:12]

    def _as_request(self, pulls: Pulls, pull: Pull) -> Request:
        if not pulls.is_merged(pull):
            return Request(pull.html_url, "open" if pull.state == "open" else "declined")
        head, merge = self._clone.fetch(), pull.merge_commit_sha
        try:
            accepted = self._prompt_at(merge) if merge and self._clone.includes(head, merge) else None
        except ConnectorError:  # The file has moved since.
            accepted = None
        return Request(pull.html_url, "accepted", pull.merged_at, accepted)


def _inert(text: str) -> str:
    return _ACTIVE.sub("\\g<0>\u200b", text)
