"""What a defect's state is derived from: each dot's evidence, its findings, and whether the fix is still there."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0012", "0011"


def upgrade() -> None:
    _add("dot", "returned", sa.Integer(), "CASE WHEN dot = 'happened_again' THEN findings ELSE 0 END")
    _add("dot", "waiting", sa.Boolean(), "dot = 'waiting_for_you'")
    op.add_column("finding", sa.Column("dot", sa.String()))
    _tie_findings_to_dots()
    _add("finding", "in_dot", sa.Boolean(), "dot IS NOT NULL")
    in_suite = "SELECT 1 FROM suite_case s WHERE s.agent = defect.agent AND s.name = case_name AND s.retired_at IS NULL"
    _add("defect", "retired", sa.Boolean(), f"case_name IS NOT NULL AND NOT EXISTS ({in_suite})")
    _add("defect", "fix_removed", sa.Boolean(), "FALSE")
    _add("defect", "watched_from", sa.Integer(), "0")
    _fixes()


def _add(table: str, name: str, kind: Any, value: str) -> None:
    op.add_column(table, sa.Column(name, kind))
    op.execute(f'UPDATE "{table}" SET {name} = {value}')
    with op.batch_alter_table(table) as batch:
        batch.alter_column(name, existing_type=kind, nullable=False)


def _tie_findings_to_dots() -> None:
    """Not where a round had more than its dot counted, as nothing says which of them were on an older prompt."""
    once_confirmed = "NOT backfilled AND (status = 'confirmed' OR CAST(overruled AS TEXT) LIKE '[\"confirmed\"%')"
    rounds = f"""
        SELECT f.agent, f.boundary, f.round_id, CASE WHEN dot.returned > 0 THEN 'happened_again' ELSE 'found' END AS dot
        FROM (
            SELECT agent, boundary, round_id, COUNT(*) AS found FROM finding WHERE {once_confirmed}
            GROUP BY agent, boundary, round_id
        ) f
        JOIN defect ON defect.agent = f.agent AND defect.boundary = f.boundary
        JOIN dot ON dot.defect_id = defect.id AND dot.round_id = f.round_id AND dot.findings >= f.found
    """
    own = "agent = :agent AND round_id = :round_id AND boundary = :boundary"
    db = op.get_bind()
    if tied := [dict(row) for row in db.execute(sa.text(rounds)).mappings()]:
        db.execute(sa.text(f"UPDATE finding SET dot = :dot WHERE {own} AND {once_confirmed}"), tied)


def _fixes() -> None:
    db = op.get_bind()
    defect, diary, dot = (sa.Table(name, sa.MetaData(), autoload_with=db) for name in ("defect", "diary", "dot"))
    for row in db.execute(sa.select(defect).where(defect.c.fix_entry_id.is_not(None))).all():
        seen = sa.select(diary.c.prompt).where(diary.c.agent == row.agent, diary.c.imported_before.is_(None))
        live = " ".join(db.execute(seen.order_by(diary.c.id.desc()).limit(1)).scalar_one().split())
        added, removed = (
            [" ".join(line.split()) in live for line in (row.fix or {}).get(key, ())] for key in ("added", "removed")
        )
        dots = db.execute(sa.select(dot).where(dot.c.defect_id == row.id).order_by(dot.c.round_id.desc())).all()
        values: dict[str, Any] = {"watched_from": _watched_from(row, dots)}
        if not all(added) or any(removed):
            values = {"fix_removed": True, "watched_from": dots[0].round_id if dots else 0, "needs_approval": True}
            if row.state != "dismissed" and not row.retired:
                values |= {"state": "open", "closed_at": None, "greens": 0, "green_occasions": 0}
        db.execute(defect.update().where(defect.c.id == row.id).values(**values))


def _watched_from(defect: Any, newest_first: Any) -> int:
    """So that the dots after it give the state and the greens that the defect has."""
    greens = 0
    for dot in newest_first:
        greens += dot.dot == "not_happened"
        if dot.findings or greens > defect.greens:
            return int(dot.round_id) - (bool(dot.findings) and defect.state == "open")
    return 0
