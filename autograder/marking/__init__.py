"""Marking shared out through spreadsheets: `autograder sheets` writes them, and `read-sheets` reads them back."""
