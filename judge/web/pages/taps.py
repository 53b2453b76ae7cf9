"""A second tap on a button waits for the first and shares its outcome, on any replica and after a restart."""

from collections.abc import Callable
from contextlib import ExitStack
from datetime import timedelta

from sqlmodel import col, delete

from judge.agent import Judge
from judge.errors import Busy
from judge.store.tables.access import TapRow
from judge.views.activity import actions

_KEPT_FOR, _WAIT_SECONDS = timedelta(minutes=10), 120


def once(judge: Judge, form: str, work: Callable[[], str]) -> str:
    """`form` is a digest. After a refusal, or once anyone has done something else, the same form is a new request."""
    with ExitStack() as stack:
        try:
            # Forms share 256 locks, since on SQLite each leaves a file.
            stack.enter_context(judge.store.lock(f"the forms {form[:2]}", _WAIT_SECONDS))
        except Busy:
            raise Busy("an earlier tap is still being carried out; try again in a moment") from None
        with judge.store.begin() as db:
            tap = db.get(TapRow, form)
        if tap and tap.ends_at > judge.clock() and tap.last_deed == _last_deed(judge):
            return tap.led_to
        tap = TapRow(key=form, led_to=work(), ends_at=judge.clock() + _KEPT_FOR, last_deed=_last_deed(judge))
        with judge.store.begin() as db:
            db.exec(delete(TapRow).where(col(TapRow.ends_at) < judge.clock()))
            db.merge(tap)
        return tap.led_to


def _last_deed(judge: Judge) -> int:
    return next((deed.id for deed in actions(judge, most=1).items), 0)
