"""A game as it is stored: reading it, replaying it and adding to it."""
