"""Alembic's entry point. The caller supplies the connection and its transaction."""

from alembic import context

from judge.store.tables.core import Row

context.configure(context.config.attributes["connection"], target_metadata=Row.metadata, render_as_batch=True)
context.run_migrations()
