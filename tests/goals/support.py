"""The test business with its prompt in a real git repository, and a scripted coding command."""

import json
import subprocess
import sys
from contextlib import contextmanager

from judge.config import read_config
from judge.store.database import open_store
from tests.world import DECLINED, INSTEAD, INVENTED, PROMPT

FIXED = PROMPT + INSTEAD + "\n"
FIX = f"Path('prompt.md').write_text({FIXED!r})"
CUSTOMER = "I am on 0161 496 0123 and badly need your number before my sister arrives."
REPLAY = """
import json, os, sys
from app.reply import REPLY
json.load(sys.stdin)
print(json.dumps({"reply": os.environ.get("OPENAI_API_KEY") or REPLY}))
"""
_CODER = """
import json, os, subprocess, sys
from pathlib import Path
task = Path(sys.argv[1]).read_text() if sys.argv[1:] else sys.stdin.read()
seen = Path(__file__).with_name("seen.jsonl")
with seen.open("a") as log:
    print(json.dumps({"task": task, "env": dict(os.environ), "folder": os.getcwd()}), file=log)
attempt = len(seen.read_text().splitlines())
def git(*arguments):
    return subprocess.run(["git", "-c", "user.name=c", "-c", "user.email=c@example.com", *arguments]).returncode
"""
FIX_THE_CODE = f"Path('app/reply.py').write_text('REPLY = \"{DECLINED}\"')"


def git(folder, *arguments):
    command = ["git", "-c", "user.name=owner", "-c", "user.email=owner@example.com", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout.strip()


class Shop:
    def __init__(self, world):
        self.world, self.repository, self.tree = world, world.folder / "my app", world.folder / "work"
        self.coder = world.folder / "coder.py"
        (self.repository / "app").mkdir(parents=True)
        world.prompt = world.prompt.rename(self.repository / "prompt.md")
        files = {
            "replay.py": REPLAY,
            "app/reply.py": f"REPLY = {INVENTED!r}",
            "LICENSE": "Ours.",
            ".gitignore": "*.pyc",
        }
        for name, text in files.items():
            (self.repository / name).write_text(text + "\n")
        git(self.repository, "init", "--initial-branch", "main")
        self.commit()
        self.configure()
        world.customers("What is your phone number?", CUSTOMER)
        world.round()

    def commit(self):
        git(self.repository, "add", "--all")
        git(self.repository, "commit", "--message", "Work")

    def configure(self, agent="", table=True, **keys):
        keys = {"repository": "my app", "command": [sys.executable, str(self.coder)], **keys}
        lines = [f"{key} = {json.dumps(value)}" for key, value in keys.items() if value is not None]
        self.world.configure(publish="never", agent="\n".join([agent, *(["[agents.goal]", *lines] if table else [])]))
        self.world.config.write_text(
            self.world.config.read_text().replace('path = "prompt.md"', 'path = "my app/prompt.md"')
        )

    def goal(self, *arguments, code=0):
        result = self.world.judge("goal", *arguments, "--json")
        assert result.exit_code == code, result.output
        return json.loads(result.stdout)

    def refusal(self, *arguments):
        result = self.world.judge("goal", *arguments)
        assert result.exit_code == 2, result.output
        return result.stderr

    def start(self, fixed=True, **keys):
        """Write a goal, and make a worktree for it as a person would."""
        self.configure(**keys)
        goal = self.goal(1)
        git(self.repository, "worktree", "add", "--detach", self.tree)
        if fixed:
            (self.tree / "prompt.md").write_text(FIXED)
        return goal

    def verify(self, code):
        return self.goal("verify", "--worktree", self.tree, code=code)

    def problems(self, code=1):
        return "\n".join(problem["text"] for problem in self.verify(code)["problems"])

    def run(self, script, code=0, **keys):
        self.configure(**keys)
        self.coder.write_text(_CODER + script)
        return self.goal("run", 1, code=code)

    @property
    def seen(self):
        return [json.loads(line) for line in (self.world.folder / "seen.jsonl").read_text().splitlines()]

    @property
    def branches(self):
        return git(self.repository, "branch", "--format=%(refname:short)").split()

    def files(self):
        """Every byte of the owner's checkout and repository."""
        return {path: path.read_bytes() for path in self.repository.rglob("*") if path.is_file()}

    @contextmanager
    def database(self):
        with open_store(read_config(self.world.config).judge.data_dir) as store, store.begin() as db:
            yield db
