"""Marking on Gradescope. `bundle` makes the zip; the other modules run there, with no nbgrader and no course."""
