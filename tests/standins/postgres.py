"""A real PostgreSQL on loopback, which asks for a password and keeps its own time zone."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import psycopg

from tests.programs import program

PASSWORD = "tr0ub4dor-and-3"
SETTINGS = ("listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off", "timezone=Pacific/Auckland")


class Postgres:
    def __enter__(self):
        programs = program("/usr/lib/postgresql/*/bin/initdb").parent
        self._names = count(1)
        with ExitStack() as stack:
            # PostgreSQL refuses to run as root, and nobody else may enter pytest's folder.
            self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="postgres-", dir="/tmp")))
            self._options = {"cwd": self._folder}
            if os.geteuid() == 0:
                nobody = pwd.getpwnam("nobody")
                shutil.chown(self._folder, nobody.pw_uid)
                self._options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            (self._folder / "password").write_text(PASSWORD)
            (self._folder / "password").chmod(0o644)
            options = ["-Ddata", "-Uowner", "--pwfile=password", "-Apassword", "-EUTF8", "--no-locale", "--no-sync"]
            subprocess.run([programs / "initdb", *options], check=True, stdout=subprocess.DEVNULL, **self._options)
            process = next(filter(None, (self._start(programs / "postgres") for _ in range(3))), None)
            assert process, (self._folder / "output").read_text()
            stack.callback(process.wait)
            stack.callback(process.send_signal, signal.SIGINT)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def _start(self, binary):
        """None if it stops at once, as when another process has taken the port meanwhile."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        command = [binary, "-D", "data", "-p", str(self.port), *(f"--{setting}" for setting in SETTINGS)]
        log = self._folder / "output"
        with log.open("w") as output:
            process = subprocess.Popen(command, stdout=output, stderr=output, **self._options)
        while process.poll() is None and "ready to accept connections" not in log.read_text():
            time.sleep(0.01)
        return process if process.poll() is None else None

    def url(self, database, user="owner", password=PASSWORD):
        return f"postgresql://{user}:{password}@127.0.0.1:{self.port}/{database}"

    def connect(self, database="postgres"):
        return psycopg.connect(self.url(database), autocommit=True)

    def new_database(self, template="template0"):
        name = f"shop{next(self._names)}"
        with self.connect() as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return name

    def drop(self, name):
        with self.connect() as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
