import httpx

from judge.web.keys import Keys
from judge.web.links import PRINTED_FOR

TOKEN = "a-token-for-the-tests-alone"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def sign_in(client, token=TOKEN, prefix="", headers=None, **fields):
    return client.post(f"{prefix}/sign-in", data={"token": token, **fields}, headers=headers)


def csrf_of(client):
    """The value that the dashboard's forms carry for this client's sign-in."""
    return Keys(None, TOKEN).csrf(client.cookies["judge_sign_in"])


def person(email, role, *agents):
    return f'[[people]]\nemail = "{email}"\nrole = "{role}"\nagents = {list(agents)}\n'


def signed_in_as(email, server):
    """A client of its own, which has used a link."""
    key = Keys(server.judge, TOKEN).new_link(server.judge.config.person(email), PRINTED_FOR)
    client = httpx.Client(base_url=server.base_url, headers={"Connection": "close"}, timeout=60)
    assert client.post("/sign-in/link", data={"key": key}).status_code == 303
    client.headers["X-CSRF-Token"] = csrf_of(client)
    return client
