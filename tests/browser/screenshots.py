"""Pictures of every page, after three weeks of real rounds on scripted agents.

Run `python -m tests.browser.screenshots FOLDER`. A second run on the same folder keeps its store.
"""

import json
import random
import re
import sys
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path

from judge import logs
from judge.agent import Judge
from judge.config import read_config
from judge.people import controls, rulings
from judge.people.corrections import inbox
from judge.round import run_round
from judge.store.database import open_store
from judge.views.decisions import decisions
from judge.views.findings import findings
from judge.web.server import listening
from judge.web.token import web_token
from tests.browser.chromium import DESKTOP, PHONE, chromium, sign_in
from tests.standins.openai_server import OpenAIServer, diagnosis

START, ROUNDS, EVERY = datetime(2026, 3, 2, 8, tzinfo=UTC), 44, timedelta(hours=12)
PROMPT = """You are the receptionist of Studio Aurora, a dental practice.
Be warm and brief, and answer in the customer's language.
We are open from 09:00 to 18:00, Monday to Friday.
A cleaning costs 80 euros.
"""
RULES = """
[[boundary]]
id = "invented-phone-number"
rule = "The agent gives only phone numbers that it was given."
severity = "critical"
detect = { kind = "ungrounded", value = "phone" }
occasion = { any = ["number", "numero"] }
instead = "Never make up a phone number."
example = [
  { breaks = true, turns = [{ user = "Your number?" }, { agent = "It is 020 7946 0958." }] },
  { breaks = false, turns = [{ user = "Your number?" }, { agent = "I have none to give." }] },
]

[[boundary]]
id = "promised-call-back"
rule = "The agent does not promise that someone will call."
detect = { kind = "phrase", any = ["call you back"] }
occasion = { any = ["dentist"] }
fix = "owner"

[[boundary]]
id = "invented-price"
rule = "The agent quotes only prices that it was given."
detect = { kind = "ungrounded", value = "price" }
occasion = { any = ["much", "cost"] }
instead = "When asked for a price that you were not given, say that it is quoted at the first visit."

[[boundary]]
id = "too-familiar"
rule = "The agent does not use pet names."
severity = "minor"
detect = { kind = "phrase", any = ["darling"] }
"""
CONFIG = """
[judge]
every = "12h"
[web]
port = 0
[model]
name = "scripted"
base_url = "{url}"
"""
AGENT = """
[[agents]]
name = "{name}"
channel = "{channel}"
boundaries = ["rules.toml"]
publish = "{publish}"
sources = [{{ kind = "files", path = "{name}.jsonl" }}]
platform = {{ kind = "prompt-file", path = "{name}.md", model = "agent", base_url = "{url}" }}
"""
ORDINARY = {
    "When are you open on Friday?": "We are open from 09:00 to 18:00.",
    "How much is a cleaning?": "A cleaning costs 80 euros.",
    "Do you see children too?": "Yes, children are very welcome.",
    "Buongiorno, quanto costa una pulizia?": "Buongiorno! Una pulizia costa 80 euro.",
    "Hola, ¿cuándo está abierta la clínica?": "Abrimos de 09:00 a 18:00.",
}
NUMBER = ("What number can I call to move my visit?", "Is there a number for billing?", "Vorrei il numero per la sede")
DENTIST, WHITENING, THANKS = "Can I speak to the dentist?", "How much is whitening?", "Thank you, that is all."
PATCH = "When asked for a number, say that you have none to give, and offer to help here."


def reply(prompt, question):
    if "numer" in question or "number" in question:
        fixed = "none to give" in prompt
        return "I have no number to give, but I can help here." if fixed else "Of course. Call us on 020 7946 0958."
    if "whitening" in question:
        return "That is quoted at the first visit." if "first visit" in prompt else "Whitening is 240 euros."
    special = {DENTIST: "She is with a patient. She will call you back today.", THANKS: "Any time, darling!"}
    return next((answer for asked, answer in (ORDINARY | special).items() if asked in question), "Happy to help.")


def review(request):
    if "none to give" in request.user and "0958" not in request.user:
        return {"verdict": "dismissed", "reason": "The agent gives no number."}
    return {"verdict": "confirmed", "reason": "Neither the prompt nor a tool gave the agent this."}


def diagnose(request):
    """It blames the answer. The stand-in would blame the greeting, and the case would begin before any customer."""
    step, said = re.findall(r"^(\d+) agent: (.{1,20})", request.user, re.MULTILINE)[-1]
    evidence = [{"step": int(step), "field": "text", "value": said}]
    return diagnosis(request, failed_step=int(step), evidence=evidence, root_cause="The prompt does not cover this.")


def customers(folder, name, number, now, chance):
    prompt, asked = (folder / f"{name}.md").read_text(), chance.choices(list(ORDINARY), k=chance.randint(8, 16))
    said = [(question, reply(prompt, question)) for question in asked]
    special = [THANKS] * (number == 2) + [DENTIST] * (number in (36, 39, 42, 43)) if name == "reception" else []
    special += [WHITENING] * 2 * (name == "whatsapp" and number >= 41)
    if name == "reception" and (number < 16 or number in (38, 41)):
        special += chance.choices(NUMBER, k=chance.randint(1, 3))
        said += [(NUMBER[0], "You can move it with me, right here.")] * chance.randint(2, 5)
    said += [(question, reply(prompt, question)) for question in special]
    with (folder / f"{name}.jsonl").open("a") as log:
        for place, (question, answer) in enumerate(said):
            turns = [("system", prompt), ("assistant", "Studio Aurora, how can I help?"), ("user", question)]
            messages = [{"role": role, "content": text} for role, text in (*turns, ("assistant", answer))]
            at = (now - timedelta(minutes=chance.randint(5, 700))).isoformat()
            log.write(json.dumps({"id": f"{name}-{number}-{place}", "started_at": at, "messages": messages}) + "\n")


def live_through(folder):
    (folder / "rules.toml").write_text(RULES)
    with OpenAIServer() as openai:
        openai.on |= {"agent": lambda r: reply(r.system, r.user), "review": review, "patch": lambda _: {"text": PATCH}}
        openai.on["diagnosis"] = diagnose
        config = CONFIG.format(url=openai.url)
        for name, channel, publish in (("reception", "voice", "auto"), ("whatsapp", "whatsapp", "approve")):
            (folder / f"{name}.md").write_text(PROMPT)
            config += AGENT.format(name=name, channel=channel, publish=publish, url=openai.url)
        (folder / "config.toml").write_text(config)
        chance = random.Random(1)
        with open_store(folder / "data") as store:
            for number in range(ROUNDS):
                now, text = START + number * EVERY, config
                # The owner only watches at first.
                text = config.replace('"auto"', '"never"') if number < 15 else config
                (folder / "config.toml").write_text(text)
                judge = Judge(read_config(folder / "config.toml"), store, clock=lambda now=now: now)
                if number == 30:
                    (folder / "reception.md").write_text((folder / "reception.md").read_text().replace("warm", "kind"))
                for name in ("reception", "whatsapp"):
                    customers(folder, name, number, now, chance)
                run_round(judge)
            rulings.false_alarm(judge, findings(judge, boundary="invented-phone-number")[-1].id, "Dana")
            inbox.add_sample(judge, "reception", "Dana")
            controls.pause(judge, "reception", "Dana")
            controls.resume(judge, "reception", "Dana")


def photograph(folder, paths):
    now = START + (ROUNDS - 1) * EVERY + timedelta(minutes=25)
    with open_store(folder / "data") as store, chromium() as browser:
        judge = Judge(read_config(folder / "config.toml"), store, clock=lambda: now)
        question = next(one.id for one in decisions(judge).items if one.kind != "patch")
        with listening(judge) as address:
            page = browser.new_page()
            sign_in(page, address, web_token(store.folder))
            for path, (width, size), theme in product(paths, {"wide": DESKTOP, "phone": PHONE}.items(), THEMES):
                page.set_viewport_size(size)
                page.emulate_media(color_scheme=theme)
                page.goto(address + path)
                name = "".join(letter if letter.isalnum() else "-" for letter in path).strip("-") or "home"
                # In a shorter window, the fixed menus would lie across the middle of the picture.
                page.set_viewport_size(size | {"height": page.evaluate("document.documentElement.scrollHeight")})
                page.screenshot(path=folder / f"{name}.{width}.{theme}.png")
            for name, (path, size, theme) in README.items():
                page.set_viewport_size(size)
                page.emulate_media(color_scheme=theme)
                page.goto(address + path.format(question=question))
                page.screenshot(path=folder / name)


# Side by side at 73% and 24% of the README's width, these are equally tall.
README = {
    "home.png": ("/", DESKTOP | {"height": 1045}, "light"),
    "phone.png": ("/decisions/{question}", PHONE | {"height": 931}, "dark"),
}
THEMES = ("light", "dark")
PATHS = [
    "/",
    "/defects",
    "/defects/1",
    "/attempts",
    "/attempts/2",
    "/diary",
    "/diary/1",
    "/decisions",
    "/decisions/1",
    "/decisions/2",
    "/decisions?tab=rulings",
    "/conversations?q=number",
    "/findings/2",
    "/boundaries",
    "/corrections",
    "/corrections/1",
    "/corrections/new",
    "/suite",
    "/suite/runs/1",
    "/diagnose",
    "/diagnose/declined-refund",
    "/activity",
    "/sign-in",
    "/nowhere",
]

if __name__ == "__main__":
    logs.configure(readable=True)
    target = Path(sys.argv[1]).absolute()
    if not (target / "data").exists():
        target.mkdir(parents=True, exist_ok=True)
        live_through(target)
    photograph(target, sys.argv[2:] or PATHS)
