"""`tt play`: sitting down to a game at the terminal."""
