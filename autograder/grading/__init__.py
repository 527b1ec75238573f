"""`autograder grade`: hands submissions to workers, and their marks to the records."""
