"""`autograder sample`: a made-up class to try the other commands on."""
