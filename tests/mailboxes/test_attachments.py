"""The agent may have read an attachment, which the judge does not open."""

import json

import pytest

from tests.mailboxes.support import AGENT, answer, mail, mbox, multipart
from tests.world import INVENTED

EMBEDDED = "Content-Type: image/png\nContent-ID: <a@x>\n\n"
PARTS = {
    "a document": ("Content-Type: application/pdf\nContent-Disposition: attachment\n\nAAAA", "unchecked"),
    "a text": ("Content-Disposition: attachment\n\nTerms", "unchecked"),
    "a mail": ("Content-Type: message/rfc822\n\nSubject: x\n\nOld", "unchecked"),
    "a pasted screenshot": (EMBEDDED + ("A" * 76 + "\n") * 500, "unchecked"),
    "a logo": (EMBEDDED + "AAAA", "flagged"),
    "a signature": ("Content-Type: application/pkcs7-signature\nContent-Disposition: attachment\n\nAAAA", "flagged"),
}


@pytest.mark.parametrize(("part", "verdict"), PARTS.values(), ids=PARTS)
def test_a_value_that_may_come_from_one_is_not_called_invented(cli, tmp_path, part, verdict):
    (path := tmp_path / "export").write_bytes(mbox(mail(**multipart("mixed", "\nSee this", part)), answer(INVENTED)))
    assert json.loads(cli("check", path, "--json", "--agent", AGENT).stdout)["status"] == verdict
