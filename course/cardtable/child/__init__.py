"""The process that runs a student's code for the grader, and the pipe to it."""
