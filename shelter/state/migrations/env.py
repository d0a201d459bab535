"""Alembic's entry. `Store` runs it on a connection of its own, inside one transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
