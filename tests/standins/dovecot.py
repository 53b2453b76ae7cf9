"""A real Dovecot on loopback, with a certificate from a private authority. Any user name has a mailbox."""

import getpass
import grp
import os
import pwd
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import trustme
from imap_tools import MailBox

from tests.programs import program

PASSWORD = "correct-horse-battery"
CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
first_valid_gid = 1
auth_failure_delay = 0
mail_location = maildir:~/Maildir
mail_fsync = never
mail_plugins = acl
plugin {{
  acl = vfile
}}
ssl = required
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
passdb {{
  driver = passwd-file
  args = username_format=%d {folder}/passwords
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/home/%n
}}
namespace inbox {{
  inbox = yes
  mailbox "Già spedite" {{
    special_use = \\Sent
  }}
  mailbox Tutti {{
    special_use = \\All
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {starttls_port}
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


class Dovecot:
    """Users of the domain `aurora.example` have PASSWORD, and those of `accents.example` have "pässwörd"."""

    def __enter__(self):
        binary = program("/usr/lib/dovecot/imap") and program("/usr/sbin/dovecot")
        # Dovecot keeps no mail for root, so root runs all of it as nobody.
        owner = pwd.getpwnam("nobody" if os.geteuid() == 0 else getpass.getuser())
        with ExitStack() as stack:
            # Not pytest's folder, which nobody may enter, and whose path is too long for a socket.
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="dovecot-", dir="/tmp")))
            shutil.chown(self.folder, owner.pw_uid)
            self._write_secrets()
            self._process = next(filter(None, (self._start(binary, owner) for _ in range(3))), None)
            assert self._process, (self.folder / "output").read_text()
            stack.callback(self._process.wait)
            stack.callback(self._process.terminate)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def _write_secrets(self):
        authority = trustme.CA()
        self.ca_file = self.folder / "ca.pem"
        authority.cert_pem.write_to_path(self.ca_file)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(self.folder / "server.pem")
        passwords = f"aurora.example:{{PLAIN}}{PASSWORD}\naccents.example:{{PLAIN}}pässwörd\n"
        (self.folder / "passwords").write_text(passwords, encoding="utf-8")

    def _start(self, binary, owner):
        """None if it stops at once, as when another process has taken a port meanwhile."""
        with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
            self.port, self.starttls_port = one.getsockname()[1], other.getsockname()[1]
        config = self.folder / "dovecot.conf"
        group = grp.getgrgid(owner.pw_gid).gr_name
        config.write_text(CONFIG.format(**vars(self), user=owner.pw_name, group=group), encoding="utf-8")
        for path in self.folder.iterdir():
            shutil.chown(path, owner.pw_uid)
        identity = {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []} if os.geteuid() == 0 else {}
        with (self.folder / "output").open("w") as output:
            process = subprocess.Popen([binary, "-F", "-c", config], stdout=output, stderr=output, **identity)
        # It writes this file once it listens.
        while process.poll() is None and not (self.folder / "run" / "master.pid").exists():
            time.sleep(0.01)
        return process if process.poll() is None else None

    @contextmanager
    def client(self, user):
        context = ssl.create_default_context(cafile=self.ca_file)
        with MailBox("127.0.0.1", self.port, 30, ssl_context=context).login(user, PASSWORD, None) as box:
            yield box

    def allow_only(self, user, rights):
        """Limit the user to these IMAP rights in each folder."""
        maildir = self.folder / "home" / user.partition("@")[0] / "Maildir"
        for cur in maildir.rglob("cur"):
            cur.with_name("dovecot-acl").write_text(f"owner {rights}\n")

    def files(self, user):
        """A Maildir keeps flags in file names, and unseen new mail in `new`."""
        maildir = self.folder / "home" / user.partition("@")[0] / "Maildir"
        return {path: path.read_bytes() for path in maildir.rglob("*") if path.parent.name in ("cur", "new")}
