"""The log: hash-linked events in one SQLite file. It knows no game, and is not public API."""
