"""How long each page of the dashboard takes over HTTP, and how many queries it makes, on a year's data.

Run `python -m benchmarks.pages`. With JUDGE_DATABASE_URL naming an empty database, it measures PostgreSQL.
"""

import argparse
import statistics
import time
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from sqlalchemy import event
from sqlmodel import func, select

from benchmarks import year
from judge.agent import Judge
from judge.config import read_config
from judge.store.database import open_store
from judge.store.tables.core import RoundRow
from judge.web.keys import SIGN_IN_COOKIE, Keys
from judge.web.server import listening
from judge.web.token import web_token

NOW = datetime(2026, 6, 1, tzinfo=UTC)
OWNER = "owner@aurora.example"


def measure(folder, conversations, repeats, agents=1, as_owner=False):
    others = [f"agent-{number}" for number in range(1, agents)]
    person = f'[[people]]\nemail = "{OWNER}"\nrole = "owner"\nagents = ["{year.AGENT}"]\n'
    (folder / "config.toml").write_text(year.config_of(*others) + person * as_owner)
    conversations //= agents
    with open_store(folder / "data") as store:
        with store.begin() as db:
            is_new = not db.exec(select(func.count()).select_from(RoundRow)).one()
        if is_new:
            year.fill(store, NOW, conversations, rounds=365 * 24, scale=max(1, 20 // agents))
            for number, name in enumerate(others, 1):
                year.copy(store, name, number * year.COPY_EVERY)
        judge, queries = Judge(read_config(folder / "config.toml"), store, clock=lambda: NOW), []
        event.listen(store.engine, "before_cursor_execute", lambda *_: queries.append(1))
        headers = {"Authorization": f"Bearer {web_token(store.folder)}"}
        if as_owner:
            headers = {"Cookie": f"{SIGN_IN_COOKIE}={Keys(judge, web_token(store.folder)).sign_in(OWNER, OWNER)}"}
        with listening(judge) as address, httpx.Client(base_url=address, headers=headers, timeout=120) as client:
            print(f"{'page':46}{'median ms':>10}{'CPU ms':>8}{'queries':>9}{'kB':>5}")
            for path in (*year.PAGES, f"/conversations?page={conversations // 25}"):
                if others and path.startswith(("/suite/cases", "/report")):
                    path += f"?agent={year.AGENT}"
                client.get(path).raise_for_status()
                waited, worked = [], []
                for _ in range(repeats):
                    queries.clear()
                    start, cpu = time.perf_counter(), time.process_time()
                    size = len(client.get(path).content)
                    waited.append(1000 * (time.perf_counter() - start))
                    worked.append(1000 * (time.process_time() - cpu))
                wait, work = statistics.median(waited), statistics.median(worked)
                print(f"{path:46}{wait:10.0f}{work:8.0f}{len(queries):9}{size // 1000:5}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conversations", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--agents", type=int, default=1, help="they share the conversations and defects")
    parser.add_argument("--owner", action="store_true", help="ask as the owner of one, and not with the token")
    parser.add_argument("--folder", type=Path, help="keep the store here, and use it again")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        (place := options.folder or Path(scratch)).mkdir(parents=True, exist_ok=True)
        measure(place, options.conversations, options.repeats, options.agents, options.owner)
