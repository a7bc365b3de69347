"""The `tt` command line: arguments in, one library call, text or JSON out."""

NO = 1
WRONG_CALL = 2
INTERRUPTED = 130
PIPE_CLOSED = 141
