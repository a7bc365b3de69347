"""The arbiter's desk: questions about a record, and acts upon it. It serves every game."""
