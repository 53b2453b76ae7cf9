"""An owner's database with a table of messages, and a judge that watches it."""

from contextlib import contextmanager
from datetime import timedelta
from itertools import count

from sqlmodel import select

from judge.store import queries
from judge.store.database import open_store
from judge.store.tables.core import ConversationRow
from tests.whatsapp.support import watch

MESSAGES = "SELECT * FROM messages"


def query(text=MESSAGES, more=""):
    return f"{{ kind = \"sql\", url_env = \"SHOP_URL\", query = '''{text} '''{more and ', ' + more} }}"


def stored(world):
    """The texts of each conversation that the judge holds, oldest first."""
    with open_store(world.folder / "data") as store, store.begin() as db:
        conversations = [queries.conversation_in(row) for row in db.exec(select(ConversationRow))]
    return [[turn.text for turn in one.turns] for one in sorted(conversations, key=lambda one: one.started_at)]


class Shop:
    def __init__(self, world, connection, url):
        self._world, self._connection, self.url = world, connection, url
        self._ids = count(1)
        self.run("CREATE TABLE messages (id int, conversation_id text, created_at timestamptz, role text, body text)")
        self.watch()

    def watch(self, text=MESSAGES, more=""):
        watch(self._world, query(text, more))

    def run(self, statement):
        return self._connection.execute(statement)

    def add(self, table, *cells):
        written = ("NULL" if cell is None else "'" + str(cell).replace("'", "''") + "'" for cell in cells)
        self.run(f"INSERT INTO {table} VALUES ({', '.join(written)})")

    def says(self, conversation, *texts, roles=("user", "assistant"), **ago):
        """All at one time, taking turns."""
        at = self._world.now - timedelta(**ago)
        for place, text in enumerate(texts):
            self.add("messages", next(self._ids), conversation, at, roles[place % len(roles)], text)

    @contextmanager
    def without(self, table):
        self.run(f"ALTER TABLE {table} RENAME TO away")
        yield
        self.run(f"ALTER TABLE away RENAME TO {table}")
