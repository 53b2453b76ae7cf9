TOKEN = "a-token-for-the-tests-alone"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def sign_in(client, token=TOKEN, prefix="", headers=None, **fields):
    return client.post(f"{prefix}/sign-in", data={"token": token, **fields}, headers=headers)
