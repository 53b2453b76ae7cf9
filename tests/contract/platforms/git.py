from tests.contract.parts import AsksOpenAI
from tests.standins.github_server import FILE, TOKEN, GitHubServer, Repository, git


class Rig(AsksOpenAI):
    slow = True

    def set_up(self):
        self.repository = Repository(self.folder)
        self.github = self.serve(GitHubServer(self.repository))
        self.secret("GITHUB_TOKEN", TOKEN)
        self.keys = {"repository": str(self.repository.bare), "file": FILE, "github_url": self.github.address}
        self.keys |= {"model": "gpt-4.1", "base_url": self.serve_model()}

    def prompt(self):
        return self.repository.read()

    def edit(self, prompt):
        self.repository.commit(prompt)

    def holds(self):
        entries = git(self.repository.bare, "ls-tree", "-r", "main").splitlines()
        return [entry.split()[0] if entry.endswith(FILE) else entry for entry in entries]

    def change_model(self):
        self.keys["model"] = "gpt-4.1-mini"

    def accept(self):
        for pull in self.github.open_pulls:
            self.github.merge(pull)

    def leftovers(self):
        return [*self.github.pulls, *self.repository.branches.keys() - {"main"}]
