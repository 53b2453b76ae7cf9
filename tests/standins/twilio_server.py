"""Twilio's message list: Basic auth, newest first, pages by token, and dates that filter by whole days."""

from base64 import b64encode
from datetime import datetime
from email.utils import format_datetime, parsedate_to_datetime
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.standins.loopback import Loopback, Response

ACCOUNT, TOKEN, NUMBER = "AC" + "0" * 32, "twilio-token", "+12025550100"
_PATH = f"/2010-04-01/Accounts/{ACCOUNT}/Messages.json"


def message(number, body, at, inbound=False, customer="whatsapp:+12025550123", business=f"whatsapp:{NUMBER}", **more):
    return {
        "sid": f"SM{number:032x}",
        "account_sid": ACCOUNT,
        "body": body,
        "from": customer if inbound else business,
        "to": business if inbound else customer,
        "direction": "inbound" if inbound else "outbound-api",
        "status": "received" if inbound else "delivered",
        "num_media": "0",
        "date_created": format_datetime(at),
        "date_sent": format_datetime(at),
    } | more


class TwilioServer(Loopback):
    def __init__(self):
        super().__init__()
        self.messages, self.queries = [], []
        self.login, self.page_size = f"{ACCOUNT}:{TOKEN}", 1000
        self.instead = lambda query: None

    def add(self, body, at, **more):
        self.messages.append(message(len(self.messages), body, at, **more))
        return self.messages[-1]

    def route(self, method, path, headers, body):
        assert method == "GET", "any other request could reach a customer"
        url = urlsplit(path)
        query = dict(parse_qsl(url.query))
        self.queries.append(query)
        if headers["Authorization"] != "Basic " + b64encode(self.login.encode()).decode():
            return Response(401, {"code": 20003, "message": "Authenticate", "status": 401})
        assert url.path == _PATH
        assert query.keys() <= {"To", "From", "DateSent", "DateSent<", "DateSent>", "PageSize", "Page", "PageToken"}
        assert 1 <= int(query.get("PageSize", 50)) <= 1000
        return self.instead(query) or Response(body=self._page(query))

    def _page(self, query):
        matching = [item for item in self.messages if _matches(item, query)]
        matching.sort(key=lambda item: parsedate_to_datetime(item["date_created"]))
        start = int(query.get("PageToken", "PA0").removeprefix("PA"))
        end = start + min(self.page_size, int(query.get("PageSize", 50)))
        following = f"{_PATH}?{urlencode(query | {'PageToken': f'PA{end}'})}" if end < len(matching) else None
        return {"messages": matching[::-1][start:end], "next_page_uri": following}


def _matches(item, query):
    if any(query.get(side, item[side.lower()]) != item[side.lower()] for side in ("To", "From")):
        return False
    after = datetime.fromisoformat(query.get("DateSent>", "2000-01-01")).date()
    until = datetime.fromisoformat(query.get("DateSent<", "2200-01-01")).date()
    return not item["date_sent"] or after <= parsedate_to_datetime(item["date_sent"]).date() <= until
