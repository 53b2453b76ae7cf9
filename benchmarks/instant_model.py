"""A stand-in model that finds every rule kept, at once. It prints its loopback URL and serves until it is stopped."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


def _answer(schema: dict[str, Any]) -> dict[str, Any]:
    fields = schema["properties"]
    if "verdicts" in fields:
        verdict = fields["verdicts"]["items"]["properties"]
        kept: dict[str, list[int]] = {name: [] for name in verdict if name != "rule"}
        return {"verdicts": [{"rule": rule, **kept} for rule in verdict["rule"]["enum"]]}
    if "verdict" in fields:
        return {"reason": "The rule was kept.", "verdict": "dismissed"}
    return {rule: {"broken": False, "turn": 0, "quote": ""} for rule in fields}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = _answer(request["response_format"]["json_schema"]["schema"])
        message = {"role": "assistant", "content": json.dumps(answer)}
        read = len(json.dumps(request["messages"])) // 4
        completion = {
            "id": "chatcmpl-1",
            "object": "chat.completion",
            "created": 1,
            "model": request["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
            "usage": {"prompt_tokens": read, "completion_tokens": 200, "total_tokens": read + 200},
        }
        body = json.dumps(completion).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(f"http://127.0.0.1:{server.server_port}/v1", flush=True)
    server.serve_forever()
