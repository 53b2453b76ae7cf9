import json

from tests.contract.rigs import SourceRig


class Rig(SourceRig):
    cannot = dict.fromkeys(("rate limit", "wrong key", "hang-up"), "a folder has no server and no key")
    many = 210

    def set_up(self):
        self.logs, self.away, self.keys = self.folder / "logs", self.folder / "away", {"path": "logs"}
        self.logs.mkdir()

    def open(self):
        if self.is_refused():
            self.logs.rename(self.away)
        elif self.away.exists():
            self.away.rename(self.logs)
        return super().open()

    def _append(self, name, text):
        with (self.logs / name).open("a", encoding="utf-8") as log:
            log.write(text)

    def _line(self, number, question, answer):
        messages = [{"role": "user", "content": question}, {"role": "assistant", "content": answer}]
        return json.dumps({"id": f"c{number}", "messages": messages}, ensure_ascii=False) + "\n"

    def add(self, number, question, answer, at):
        self._append("chats.jsonl", self._line(number, question, answer))

    def begin(self, number, question, answer, at):
        line = self._line(number, question, answer)
        self._append("slow.jsonl", line[:-20])
        return lambda: self._append("slow.jsonl", line[-20:])

    def holds(self):
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in self.logs.iterdir()}
