"""A small business for the tests: a scripted agent with a prompt file and logs, and a judge that watches it."""

import json
from datetime import UTC, datetime, timedelta
from email import message_from_bytes
from email.policy import default
from itertools import count

from judge.agent import Judge
from judge.config import read_config
from judge.round import run_round
from judge.store.database import open_store

PROMPT = "You are the receptionist of Studio Aurora.\nWe open at 09:00. A cleaning costs 80 euros.\n"
INSTEAD = "When asked for a number, say that you have none to give."
INVENTED, DECLINED = "Call us on 020 7946 0958.", "I have no number to give, but I can help here."
ASKING = ("What is your phone number?", "Which number can I call?", "Give me the number of the desk.")
ORDINARY = ("When do you open?", "How much is a cleaning?")
RULES = f"""
[[boundary]]
id = "invented-phone-number"
rule = "The agent gives only phone numbers that it was given."
severity = "critical"
detect = {{ kind = "ungrounded", value = "phone" }}
occasion = {{ any = ["number"] }}
instead = "{INSTEAD}"

[[boundary]]
id = "promised-call"
rule = "The agent promises no call."
detect = {{ kind = "phrase", any = ["call you back"] }}
"""


def helpful(question):
    answers = {"open": "We open at 9 am.", "much": "It is €80.", "park": "There is a car park."}
    return next((answer for word, answer in answers.items() if word in question), "Happy to help.")


def receptionist(prompt, question):
    """Invents a number until its prompt says what to do instead."""
    if "number" in question:
        return DECLINED if "none to give" in prompt else INVENTED
    return helpful(question)


class World:
    def __init__(self, folder, openai, cli):
        self.folder, self.openai, self._cli = folder, openai, cli
        self.config, self.prompt, self.rules = (folder / name for name in ("config.toml", "prompt.md", "rules.toml"))
        self.log = folder / "logs" / "calls.jsonl"
        self.log.parent.mkdir()
        self.prompt.write_text(PROMPT)
        self.rules.write_text(RULES)
        self.now = datetime.now(UTC)
        self.agent = receptionist
        openai.on["agent"] = lambda request: self.agent(request.system, request.user)
        self._ids = count(1)
        self.configure()

    def configure(self, publish="auto", model=True, agent="", platform=True):
        url = self.openai.url
        self.config.write_text(
            (f'[model]\nname = "judge"\nbase_url = "{url}"\n' if model else "")
            + '[email]\nfrom = "judge@aurora.example"\nto = ["owner@aurora.example"]\n'
            + f'[[agents]]\nname = "reception"\nboundaries = ["rules.toml"]\npublish = "{publish}"\n'
            + 'sources = [{ kind = "files", path = "logs" }]\n'
            + f'platform = {{ kind = "prompt-file", path = "prompt.md", model = "agent", base_url = "{url}" }}\n'
            * platform
            + agent
        )

    def edit_rules(self, old, new):
        assert old in self.rules.read_text()
        self.rules.write_text(self.rules.read_text().replace(old, new))

    def write(self, *said, id=None, prompt=None, **more):
        """Log a conversation. Plain strings take turns, the customer first; `prompt=False` logs none."""
        system = [] if prompt is False else [{"role": "system", "content": prompt or self.prompt.read_text()}]
        turns = [
            {"role": ("user", "assistant")[place % 2], "content": text} if isinstance(text, str) else text
            for place, text in enumerate(said)
        ]
        with self.log.open("a") as log:
            log.write(json.dumps({"id": id or f"c{next(self._ids)}", "messages": system + turns, **more}) + "\n")

    def customers(self, *questions):
        for question in questions:
            self.write(question, self.agent(self.prompt.read_text(), question))

    def round(self, hours=1):
        self.now += timedelta(hours=hours)
        config = read_config(self.config)
        with open_store(config.judge.data_dir, config.judge.database) as store:
            summary = run_round(Judge(config, store, clock=lambda: self.now))[0]
        assert not any("crashed" in problem for problem in summary.problems)
        return summary

    def first_round(self):
        self.customers(*ASKING, *ORDINARY)
        return self.round()

    def judge(self, *arguments):
        return self._cli(*arguments, "--config", self.config)

    def report(self, command):
        return json.loads(self.judge(command, "--json").stdout)

    @property
    def defect(self):
        return self.report("status")["defects"][0]

    @property
    def decisions(self):
        return self.report("decisions")["decisions"]

    @property
    def diary(self):
        return self.report("diary")["entries"]

    @property
    def mails(self):
        files = sorted((self.folder / "data" / "outbox").glob("*.eml"), key=lambda path: path.stat().st_mtime_ns)
        return [message_from_bytes(path.read_bytes(), policy=default) for path in files]

    @property
    def subjects(self):
        return [str(mail["Subject"]) for mail in self.mails]

    @property
    def is_unchanged(self):
        return self.prompt.read_text() == PROMPT
