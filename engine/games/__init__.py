"""The games that ship with Tabletrace. Each registers through an entry point."""
