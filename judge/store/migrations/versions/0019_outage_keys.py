"""An outage is stored under a key, and no longer under the words for its part."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0019", "0018"

_WHOLE = {"its files": "setup", "the model's credit": "credit"} | {
    f"the {part}": part for part in ("config", "round", "model", "replays", "platform", "facts", "policy")
}


def upgrade() -> None:
    db = op.get_bind()
    for number, words in db.execute(sa.text("SELECT id, part FROM outage")).all():
        if words.startswith("unread files in "):
            key = f"unread:{words.removeprefix('unread files in ')}"
        else:
            key = _WHOLE.get(words, f"source:{words.removeprefix('the source ')}")
        db.execute(sa.text("UPDATE outage SET part = :key WHERE id = :id"), {"key": key, "id": number})
