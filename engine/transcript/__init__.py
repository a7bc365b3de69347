"""Transcripts: a game as plain text that a person can read and type."""
