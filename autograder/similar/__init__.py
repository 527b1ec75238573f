"""`autograder similar`: pairs of answers that are more alike than chance would make them."""
