"""The records folder: nbgrader's gradebook and notebooks, the sheets of marks, and the feedback pages."""
