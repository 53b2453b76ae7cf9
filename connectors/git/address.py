"""Where a repository is, in any of the ways in which git lets it be written."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import unquote, urlsplit

_LIKE_SCP = re.compile(r"(?:\w[\w.-]*@)?(\w[\w.-]*):([^:]+)")
_HOW = 'write it as "https://github.com/acme/agent.git" or "git@github.com:acme/agent.git"'


@dataclass(frozen=True)
class Address:
    url: str
    host: str | None
    """None for a folder."""
    path: str
    origin: str | None = None
    """The scheme, host and port, where a token can be used."""

    @classmethod
    def of(cls, written: str, beside: Path) -> Self:
        """Raises ValueError, which never quotes it."""
        if "://" not in written:
            if found := _LIKE_SCP.fullmatch(written):
                return cls(written, found[1].lower(), found[2])
            if ":" in written.partition("/")[0]:
                raise ValueError(f"is no address of a repository; {_HOW}")
            folder = str((beside / Path(written).expanduser()).resolve())
            return cls(folder, None, folder)
        parts = urlsplit(written)
        if parts.scheme == "file":
            return cls.of(unquote(parts.path), beside)
        if parts.scheme not in ("http", "https", "ssh") or not parts.hostname:
            raise ValueError(f"is no address of a repository; {_HOW}")
        if parts.password or parts.query or parts.fragment or (parts.username and parts.scheme != "ssh"):
            raise ValueError("must hold no user, password or query; put the token in the variable of `token_env`")
        origin = None if parts.scheme == "ssh" else f"{parts.scheme}://{parts.netloc}"
        return cls(parts.geturl(), parts.hostname, parts.path, origin)

    @property
    def name(self) -> str:
        """As in `acme/agent`."""
        return "/".join(self._bare_path.split("/")[-2:])

    @property
    def identity(self) -> str:
        """The same over HTTPS and SSH."""
        return f"{self.host}/{self._bare_path.lower()}" if self.host else self.path

    @property
    def is_on_github(self) -> bool:
        return self.host in ("github.com", "ssh.github.com")

    @property
    def _bare_path(self) -> str:
        return self.path.strip("/").removesuffix(".git")

    def mistake(self) -> str | None:
        """A push to a checkout can change its files, or leave them behind their branch."""
        folder = Path(self.path)
        if not self.host and (folder.name == ".git" or (folder / ".git").exists()):
            return f"repository: {folder} is a working copy; give the address that it pushes to"
        return None
