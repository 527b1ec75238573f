"""From a file that is handed in to its marks, with no kernel. `autograder grade` and `cardtable check` share this.

reading    the file's cells, however it was saved
outline    what a lesson asks for, and which lesson a file is
recovery   the program that the cells amount to
child      the process that runs the program; `process` is the grader's end of it
marker     the checks, run across that pipe
"""
