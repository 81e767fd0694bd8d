"""The exit statuses."""

FAULTY = 1
WRONG_CALL = 2
INTERRUPTED = 130
