"""The commands, by topic. Each reads its arguments, calls the engine and prints."""
