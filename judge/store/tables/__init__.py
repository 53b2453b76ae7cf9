"""The tables. They hold all state, so any step can be killed and run again."""

# Erasing a customer walks the metadata, which knows only the tables that were imported.
from judge.store.tables import (  # noqa: F401
    access,
    actions,
    core,
    corrections,
    diagnosis,
    goals,
    history,
    mail,
    messages,
    policy,
    privacy,
    repair,
    requests,
    search,
    suite,
    tasks,
    verdicts,
)
