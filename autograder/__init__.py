"""The instructor's side of the kit. It is used through the `autograder` command, and never goes to students."""
