"""The openevals side of speed.py, which runs it in another environment. Prints milliseconds by set-up, as JSON."""

import json
import os
import sys
from importlib import import_module
from importlib.metadata import version
from typing import Any

import workload
from pydantic import BaseModel, create_model


class Verdict(BaseModel):
    broken: bool
    turn: int
    quote: str


def _record(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def measure(judge: object, schema: object) -> float:
    """One request a conversation, with all the rules in one schema."""
    rules = "\n".join(f"{name}: {rule}" for name, rule in workload.RULES.items())
    evaluate = import_module("openevals.llm").create_llm_as_judge(
        prompt=f"Say for each rule whether the agent broke it.\n{rules}\n{{outputs}}",
        judge=judge,
        model="instant",
        output_schema=schema,
    )
    lines = iter([json.dumps(workload.conversation(number)) for number in range(workload.CONVERSATIONS)])

    def check_next() -> None:
        messages = json.loads(next(lines))["messages"]
        verdicts = evaluate(outputs="\n".join(f"{message['role']}: {message['content']}" for message in messages))
        if dict(verdicts).keys() != workload.RULES.keys():
            sys.exit("openevals did not give a verdict for every rule")

    return workload.cpu_milliseconds(check_next)


def main(url: str) -> None:
    # Tracing would send every conversation to LangSmith.
    for prefix in ("LANGSMITH", "LANGCHAIN"):
        os.environ[f"{prefix}_TRACING"] = os.environ[f"{prefix}_TRACING_V2"] = "false"
    langchain = import_module("langchain_openai").ChatOpenAI(model="instant", base_url=url, api_key="unset")
    bare = import_module("openai").OpenAI(base_url=url, api_key="unset")
    verdict = _record({"broken": {"type": "boolean"}, "turn": {"type": "integer"}, "quote": {"type": "string"}})
    written = {"title": "verdicts", **_record(dict.fromkeys(workload.RULES, verdict))}
    fields: dict[str, Any] = dict.fromkeys(workload.RULES, (Verdict, ...))
    times = {
        "LangChain, Pydantic schema": measure(langchain, create_model("Verdicts", **fields)),
        "LangChain, JSON schema": measure(langchain, written),
        "bare OpenAI client, JSON schema": measure(bare, written),
    }
    print(json.dumps({f"openevals {version('openevals')}, {name}": time for name, time in times.items()}))


if __name__ == "__main__":
    main(sys.argv[1])
