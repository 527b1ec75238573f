"""`autograder report`: how a class did, as one page to show in the next lecture. It names no student."""
