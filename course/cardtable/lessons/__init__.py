"""A folder for each lesson: its checks, its words, and the helpers that it lends."""
