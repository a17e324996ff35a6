"""Django looks for a database backend's `DatabaseWrapper` in a module of this name."""

from core.django_internals import QueuedSQLite

DatabaseWrapper = QueuedSQLite
