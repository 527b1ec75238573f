"""A folder for each lesson: its checks, its words, and the helpers that it lends."""

EXERCISES_VARIABLE = "CARDTABLE_EXERCISES"  # names the folder of those that an instructor has added
