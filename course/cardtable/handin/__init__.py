"""From a file that is handed in to its marks, with no kernel. `autograder grade` and `cardtable check` share this.

reading    the file's cells, however it was saved
outline    what a lesson asks for, and which lesson a file is
recovery   the program that the cells amount to
session    that program, running in a child
carrying   its answers, moved into a corrected edition
marker     the checks, run across the pipe to it
"""
