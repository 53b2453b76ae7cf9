"""GitHub, for one repository: real git over HTTP on a bare repository, and what the judge asks of the REST API."""

import os
import subprocess
from base64 import b64encode
from datetime import UTC, datetime
from urllib.parse import parse_qsl, urlsplit

from tests.standins.loopback import Loopback, Response

TOKEN, NAME, FILE = "github_pat_not-a-real-token", "acme/agent", "app/prompt.md"
_ENV = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
_ENV |= {f"GIT_{role}_{key}": "Owner" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")}


def git(folder, *arguments):
    done = subprocess.run(["git", "-C", folder, *arguments], env=_ENV, capture_output=True)
    assert not done.returncode, done.stderr
    return done.stdout.decode()


class Repository:
    """A bare repository, which refuses a forced push, and the owner's checkout."""

    def __init__(self, folder, prompt=""):
        self.bare, self.checkout = folder / f"{NAME}.git", folder / "checkout"
        git(folder, "init", "--bare", "--template=", "-b", "main", self.bare)
        git(self.bare, "config", "receive.denyNonFastForwards", "true")
        git(folder, "init", "--template=", "-b", "main", self.checkout)
        (self.checkout / "app").mkdir()
        (self.checkout / "app" / "tools.json").write_text("[]")
        self._save(prompt, FILE, "main", "Begin")

    def commit(self, content, file=FILE, branch="main", message="Edit"):
        self._switch(branch)
        self._save(content, file, branch, message)

    def _switch(self, branch):
        git(self.checkout, "fetch", "-q", self.bare, branch)
        git(self.checkout, "checkout", "-q", "--detach", "FETCH_HEAD")

    def _save(self, content, file, branch, message):
        (self.checkout / file).write_bytes(content if isinstance(content, bytes) else content.encode())
        git(self.checkout, "add", "-A")
        git(self.checkout, "commit", "--allow-empty", "-qm", message)
        git(self.checkout, "push", "-q", self.bare, f"HEAD:refs/heads/{branch}")

    def merge(self, branch, base, how):
        self._switch(branch)
        theirs = git(self.checkout, "rev-parse", "HEAD").strip()
        self._switch(base)
        if how == "rebase":
            git(self.checkout, "cherry-pick", f"HEAD..{theirs}")
        else:
            git(self.checkout, "merge", "--no-commit", "--squash" if how == "squash" else "--no-ff", theirs)
            git(self.checkout, "commit", "--allow-empty", "-qm", "Merge")
        git(self.checkout, "push", "-q", self.bare, f"HEAD:refs/heads/{base}")
        return self.branches[base]

    def read(self, branch="main", file=FILE):
        return git(self.bare, "cat-file", "blob", f"{branch}:{file}")

    @property
    def branches(self):
        listed = git(self.bare, "for-each-ref", "--format=%(refname:short) %(objectname)", "refs/heads")
        return dict(line.split() for line in listed.splitlines())


def _invalid(**error):
    return Response(422, {"message": "Validation Failed", "errors": [{"resource": "PullRequest", **error}]})


class GitHubServer(Loopback):
    def __init__(self, repository):
        super().__init__()
        self.repository, self.url = repository, f"{self.address}/{NAME}.git"
        self.pulls, self.may_write, self.rate_limited = [], {"contents", "pull requests"}, False
        self.others, self.is_an_app, self.asked = {}, False, []
        """Further repositories by name, each with its files, or with the status that refuses its tree."""

    @property
    def open_pulls(self):
        return [pull for pull in self.pulls if pull["state"] == "open"]

    def merge(self, pull, how="merge", at=None):
        commit = self.repository.merge(pull["head"]["ref"], pull["base"]["ref"], how)
        moment = f"{at or datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
        pull.update(state="closed", merged_at=moment, merge_commit_sha=commit)

    def restore_branch(self, pull):
        git(self.repository.bare, "branch", pull["head"]["ref"], pull["head"]["sha"])

    def respond(self, method, path, headers, sent):
        if not path.startswith(f"/{NAME}.git/"):
            return super().respond(method, path, headers, sent)
        if headers["Authorization"] != "Basic " + b64encode(f"x-access-token:{TOKEN}".encode()).decode():
            return 401, {"WWW-Authenticate": 'Basic realm="GitHub"', "Content-Length": "0"}, b""
        if "git-receive-pack" in path and "contents" not in self.may_write:
            said = f"Write access to repository not granted to {TOKEN} ({headers['Authorization']}).".encode()
            return 403, {"Content-Type": "text/plain", "Content-Length": str(len(said))}, said
        url = urlsplit(path)
        request = {"REQUEST_METHOD": method, "PATH_INFO": url.path, "QUERY_STRING": url.query, "REMOTE_USER": "judge"}
        request |= {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()}
        request |= {"CONTENT_TYPE": headers["Content-Type"] or "", "GIT_HTTP_EXPORT_ALL": "1"}
        request["GIT_PROJECT_ROOT"] = str(self.repository.bare.parent.parent)
        answer = subprocess.run(["git", "http-backend"], env=_ENV | request, input=sent, capture_output=True).stdout
        head, _, body = answer.partition(b"\r\n\r\n")
        fields = dict(line.split(": ", 1) for line in head.decode().splitlines())
        return int(fields.pop("Status", "200")[:3]), fields | {"Content-Length": str(len(body))}, body

    def route(self, method, path, headers, body):
        assert headers["User-Agent"] and headers["X-GitHub-Api-Version"] == "2022-11-28"
        url = urlsplit(path)
        self.asked.append(url.path)
        if headers["Authorization"] != f"Bearer {TOKEN}":
            return Response(401, {"message": "Bad credentials"})
        if self.rate_limited:
            spent = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "4102444800"}
            return Response(403, {"message": "API rate limit exceeded"}, spent)
        if method == "GET" and url.path in ("/user/repos", "/installation/repositories"):
            return self._repositories(url.path, dict(parse_qsl(url.query)))
        if method == "GET" and url.path.endswith("/git/trees/main"):
            return self._tree("/".join(url.path.split("/")[2:4]), "recursive" in dict(parse_qsl(url.query)))
        if not url.path.startswith(f"/repos/{NAME}/pulls"):
            return Response(404, {"message": "Not Found"})
        if method == "GET":
            return self._list(url.path, dict(parse_qsl(url.query)))
        if "pull requests" not in self.may_write:
            return Response(403, {"message": "Resource not accessible by personal access token"})
        if len(body.get("title", "")) > 256 or len(body.get("body", "")) > 65_536:
            return _invalid(code="custom", message="too long")
        if method == "POST":
            return self._create(body)
        assert method == "PATCH" and body.keys() <= {"title", "body", "state", "base"}
        pull = self.pulls[int(url.path.rpartition("/")[2]) - 1]
        pull.update(body)
        return Response(200, pull)

    def _repositories(self, path, query):
        if self.is_an_app != (path == "/installation/repositories"):
            return Response(403, {"message": "Resource not accessible by integration"})
        names = [NAME, *self.others]
        names = (names if query.get("sort") == "pushed" else sorted(names))[: min(int(query.get("per_page", 30)), 100)]
        about = {"default_branch": "main", "archived": False, "fork": False}
        listed = [about | {"full_name": name, "clone_url": f"{self.address}/{name}.git"} for name in names]
        return Response(200, {"total_count": len(listed), "repositories": listed} if self.is_an_app else listed)

    def _tree(self, name, recursive):
        if isinstance(files := self.others.get(name, 404), int) and name != NAME:
            return Response(files, {"message": "Git Repository is empty." if files == 409 else "Not Found"})
        if name == NAME:
            files = git(self.repository.bare, "ls-tree", "-rz", "--name-only", "main").strip("\0").split("\0")
        tree = [{"path": path, "mode": "100644", "type": "blob"} for path in files]
        folders = {path.rpartition("/")[0] for path in files} - {""}
        tree += [{"path": path, "mode": "040000", "type": "tree"} for path in sorted(folders)]
        return Response(200, {"tree": [one for one in tree if recursive or "/" not in one["path"]], "truncated": False})

    def _list(self, path, query):
        state, head = query.get("state", "open"), query.get("head", "")
        # A filter that lacks the owner is ignored.
        found = [pull for pull in self.pulls[::-1] if ":" not in head or pull["head"]["label"] == head]
        found = [pull for pull in found if state in ("all", pull["state"])]
        found = [pull for pull in found if query.get("base") in (None, pull["base"]["ref"])]
        size, page = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
        more = {"Link": f'<{self.address}{path}?page={page + 1}>; rel="next"'} if found[page * size :] else {}
        return Response(200, found[(page - 1) * size : page * size], more)

    def _create(self, body):
        head, base, branches = body["head"], body["base"], self.repository.branches
        for field in ("head", "base"):
            if body[field] not in branches:
                return _invalid(field=field, code="invalid")
        if not git(self.repository.bare, "rev-list", f"{base}..{head}"):
            return _invalid(code="custom", message=f"No commits between {base} and {head}")
        if any((pull["head"]["ref"], pull["base"]["ref"]) == (head, base) for pull in self.open_pulls):
            return _invalid(code="custom", message=f"A pull request already exists for acme:{head}.")
        number = len(self.pulls) + 1
        pull = {"number": number, "html_url": f"https://github.example/{NAME}/pull/{number}", "state": "open"}
        pull |= {"title": body["title"], "body": body.get("body") or None, "merged_at": None}
        # While it is open, this names a trial merge that is on no branch.
        pull["merge_commit_sha"] = "f" * 40
        pull |= {
            end: {"ref": body[end], "label": f"acme:{body[end]}", "sha": branches[body[end]]}
            for end in ("head", "base")
        }
        self.pulls.append(pull)
        return Response(201, pull)
