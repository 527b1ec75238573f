"""The commands of `autograder`. Each worker process imports them too, so a command imports what it needs."""
