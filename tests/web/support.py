from judge.web.keys import Keys

TOKEN = "a-token-for-the-tests-alone"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def sign_in(client, token=TOKEN, prefix="", headers=None, **fields):
    return client.post(f"{prefix}/sign-in", data={"token": token, **fields}, headers=headers)


def csrf_of(client):
    """The value that the dashboard's forms carry for this client's sign-in."""
    return Keys(None, TOKEN).csrf(client.cookies["judge_sign_in"])
