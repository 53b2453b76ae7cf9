import sqlite3
from contextlib import closing

from sqlalchemy import Engine, event

from tests.contract.rigs import SourceRig


class Rig(SourceRig):
    cannot = dict.fromkeys(("rate limit", "wrong key", "hang-up"), "SQLite has no server; tests/tables has PostgreSQL")

    def set_up(self):
        self.file = self.folder / "chats.db"
        self._run("CREATE TABLE messages (id INTEGER PRIMARY KEY, conversation_id, role, text, created_at)")
        self.patch.setattr("connectors.tables.sql_source._BATCH_ROWS", 3)
        self.keys = {"url": "sqlite:///chats.db", "query": "SELECT * FROM messages"}

        def on_a_bad_disk(*_):
            if self.is_refused():
                raise sqlite3.OperationalError("disk I/O error")

        event.listen(Engine, "do_execute", on_a_bad_disk)
        self.callback(event.remove, Engine, "do_execute", on_a_bad_disk)

    def _run(self, statement, *values):
        with closing(sqlite3.connect(self.file)) as db, db:
            db.execute("PRAGMA synchronous = OFF")
            db.execute(statement, values)

    def add(self, number, question, answer, at):
        self.begin(number, question, answer, at)()

    def begin(self, number, question, answer, at):
        insert = "INSERT INTO messages VALUES (NULL, ?, ?, ?, ?)"
        self._run(insert, f"c{number}", "user", question, at.isoformat())
        return lambda: self._run(insert, f"c{number}", "assistant", answer, at.isoformat())

    def holds(self):
        return {path: path.read_bytes() for path in self.folder.iterdir()}
