"""An owner who does things in any order, on a page, through the API or with a command, and comes back to old tabs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from tests.browser.test_forms import submit
from tests.sequences import promises
from tests.sequences.business import ASIDES, CALL, CURES, PHONE, QUESTIONS, USELESS, agent, changed
from tests.sequences.ledger import Approval, Restore
from tests.sequences.promises import read
from tests.world import ORDINARY, PROMPT

STEPS = {
    "round": 5,
    "quiet_round": 1,
    "relapse": 2,
    "clean_rounds": 2,
    "edit": 2,
    "remove_fix": 2,
    "fix_by_hand": 1,
    "pause": 1,
    "break_writes": 1,
    "approve": 7,
    "reject": 1,
    "answer": 5,
    "amend": 1,
    "restore": 2,
    "link": 2,
    "ask": 3,
    "rule": 3,
    "undo": 2,
    "old_tab": 5,
}
"""With how often each is chosen. One that has nothing to act on is passed over."""


@dataclass
class Deed:
    """One action, as each face offers it."""

    page: str
    button: str
    route: str
    command: tuple
    fields: dict = field(default_factory=dict)
    mark: str | None = None
    word: Approval | Restore | None = None
    done: Callable = lambda: None


class Owner:
    def __init__(self, world, client, ledger, chance):
        self.world, self.client, self.ledger, self.chance = world, client, ledger, chance
        self.tabs, self.story, self.dawdles = [], [], 0
        world.openai.on["patch"] = self._patch

    def play(self, *steps):
        for step in steps:
            self._step(step)

    def wander(self, steps):
        self.dawdles = 0.25
        while steps:
            steps -= self._step(*self.chance.choices(list(STEPS), list(STEPS.values())))

    def _step(self, name):
        self.story.append(name)
        if getattr(self, name)() is False:
            self.story.pop()
            return False
        print(self.story[-1])
        promises.hold(self.world, self.client, self.ledger)
        return True

    def _patch(self, request):
        cures = CURES[CALL if "promises no call" in request.text else PHONE]
        return {"text": self.chance.choice([*cures, *cures, *USELESS])}

    def quiet_round(self):
        self.ledger.looked(self.world.prompt.read_text())
        self._note(self.world.round(hours=6).published)

    def round(self):
        self.world.customers(*map(self.chance.choice, (*QUESTIONS.values(), ORDINARY)))
        self.quiet_round()

    def relapse(self):
        question = self.chance.choice(QUESTIONS[self.chance.choice([PHONE, CALL])])
        self.world.write(question, agent(PROMPT, question))
        self._note(question)
        self.quiet_round()

    def clean_rounds(self):
        """The agent may well keep a rule by luck, with no fix."""
        for _ in range(3):
            for questions in QUESTIONS.values():
                self.world.write(questions[0], "I can help you here.")
            self.quiet_round()

    def edit(self):
        aside = self.chance.choice(ASIDES)
        return self._save([line for line in self._lines if line != aside] + [aside] * (aside not in self._lines))

    def remove_fix(self):
        cures = self._any([cures for cures in CURES.values() if set(cures) & set(self._lines)])
        return bool(cures) and self._save([line for line in self._lines if line not in cures])

    def fix_by_hand(self):
        cure = self.chance.choice(CURES[self.chance.choice([PHONE, CALL])])
        return cure not in self._lines and self._save([*self._lines, cure])

    def break_writes(self):
        self.ledger.failing = not self.ledger.failing
        self._note(self.ledger.failing)

    def pause(self):
        verb = "resume" if self.ledger.paused else "pause"
        done = partial(setattr, self.ledger, "paused", verb == "pause")
        return self._open(Deed("/", f"{verb.title()} publishing", f"/{verb}", (verb,), done=done))

    def approve(self):
        if not (one := self._any([one for one in self._get("/waiting")["decisions"] if one["kind"] == "patch"])):
            return False
        word = Approval(one["id"], one["boundary"], one["prompt"], one["diff"])
        return self._decide(one, "Approve and publish", "approve", word=word)

    def reject(self):
        unwritten = [one for one in self._get("/decisions?closed=1")["items"] if one["unwritten"]]
        if not (one := self._any(unwritten or self._get("/decisions")["items"])):
            return False
        button = "Take the approval back" if unwritten else "Reject" if one["kind"] == "patch" else "Leave it as it is"
        return self._decide(one, button, "reject", done=partial(self.ledger.rejected, one["id"], one["boundary"]))

    def answer(self):
        if not (one := self._any([one for one in self._get("/decisions")["items"] if one["kind"] == "question"])):
            return False
        text = self.chance.choice(CURES[one["boundary"]])
        return self._decide(one, "Send answer", "answer", ("answer", one["id"], text), fields={"text": text})

    def amend(self):
        if not (one := self._any([one for one in self._get("/decisions?closed=1")["items"] if one["answer"]])):
            return False
        if (text := self.chance.choice(CURES[one["boundary"]])) == one["answer"]:
            return self._decide(one, "Withdraw the answer", "withdraw", ("answer", one["id"], "--withdraw"))
        command = "answer", one["id"], text, "--correct"
        return self._decide(one, "Save the correction", "correct", command, fields={"text": text})

    def restore(self):
        *earlier, live = self.world.diary
        if not (one := self._any([one for one in earlier if one["prompt"] != live["prompt"]])):
            return False
        number, word = one["version"], Restore(one["prompt"], live["prompt"])
        page, button = f"/diary/{number}", f"Restore version {number}"
        return self._open(Deed(page, button, f"{page}/restore", ("restore", number), mark=live["mark"], word=word))

    def link(self):
        if not (one := self._any([one for one in self._get("/defects")["items"] if one["unfixed"]])):
            return False
        submit(self.client, f"/defects/{one['id']}", "My latest edit of the prompt fixes it").raise_for_status()
        *earlier, live = self.world.diary
        edit, page = changed(earlier[-1]["prompt"] if earlier else "", live["prompt"]), f"/defects/{one['id']}/link"
        done = partial(self.ledger.fixes[one["boundary"]].append, edit)
        self._open(Deed(page, "Count this edit as the fix", page, ("link", one["id"]), mark=live["mark"], done=done))
        return True

    def ask(self):
        if not (one := self._any([one for one in self._get("/defects")["items"] if one["unfixed"]])):
            return False
        page, button = f"/defects/{one['id']}", "Ask for this fix again" if one["fix_removed"] else "Ask for a fix"
        return self._open(Deed(page, button, f"{page}/repair", ("repair", one["id"])))

    def rule(self):
        number = self.chance.choice(self._get("/findings?most=4")["findings"])["id"]
        page, scope = f"/findings/{number}", self.chance.choice(["turn", "value", "boundary"])
        dismiss = Deed(page, "False alarm", f"{page}/false-alarm", ("dismiss", number))
        confirm = Deed(page, "It is a real fault", f"{page}/confirm", ("confirm", number))
        command = "fine", number, "--scope", scope
        fine = Deed(page, "Remember that it is fine", f"{page}/fine", command, {"scope": scope})
        return self._open(self.chance.choice([dismiss, dismiss, dismiss, confirm, fine]))

    def undo(self):
        if not (one := self._any(self._get("/rulings")["rulings"])):
            return False
        return self._open(
            Deed(f"/findings/{one['finding']}", "Undo", f"/rulings/{one['id']}/undo", ("undo", one["id"]))
        )

    def old_tab(self):
        return bool(self.tabs) and self._send(*self.chance.choice(self.tabs[-4:]))

    def _decide(self, one, button, verb, command=None, **more):
        page = f"/decisions/{one['id']}"
        return self._open(Deed(page, button, f"{page}/{verb}", command or (verb, one["id"]), mark=one["mark"], **more))

    def _open(self, deed):
        face, seen = self.chance.choice(["page", "api", "command"]), {"seen": deed.mark} if deed.mark else {}
        if face == "page":
            shown = self.client.get(deed.page).raise_for_status()
            if f'action="{deed.route}"' not in shown.text or f">{deed.button}</button>" not in shown.text:
                return False
            send = partial(self._status, submit, self.client, shown, deed.button, **deed.fields)
        elif face == "api":
            send = partial(self._status, self.client.post, f"/api{deed.route}", json=deed.fields | seen or None)
        else:
            send = partial(self._command, *deed.command, *(("--seen", deed.mark) if seen else ()))
        self.tabs.append((deed, face, send))
        if self.chance.random() < self.dawdles:
            return self._note(deed.route, face, "left open")
        if self._send(deed, face, send) and self.was_done and face == "page":
            assert send(), "a second tap was refused"
        return True

    def _send(self, deed, face, send):
        self.ledger.word = deed.word
        self.was_done = send()
        self.ledger.word = None
        if self.was_done:
            deed.done()
        return self._note(deed.route, deed.fields, face, "done" if self.was_done else "refused")

    def _status(self, request, *arguments, **named):
        answer = request(*arguments, **named)
        assert answer.status_code < 300 or answer.status_code in (409, 502), answer.text
        return answer.is_success

    def _command(self, *arguments):
        result = self.world.judge(*arguments)
        assert result.exit_code == 0 or result.stderr.rstrip().rpartition("\n")[2].startswith("error: "), result.stderr
        return result.exit_code == 0

    def _save(self, lines):
        self._note(changed(self.world.prompt.read_text(), prompt := "\n".join(lines) + "\n"))
        self.world.prompt.write_text(prompt)
        self.ledger.possible.append(prompt)
        return True

    @property
    def _lines(self):
        return self.world.prompt.read_text().splitlines()

    def _get(self, path):
        return read(self.client, f"/api{path}").json()

    def _any(self, things):
        return self.chance.choice(things) if things else None

    def _note(self, *details):
        self.story[-1] += "".join(f" {one}" for one in details if one not in ([], {}))
        return True
