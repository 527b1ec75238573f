"""The lessons in solutions/: reading them, trying their checks, and making the student edition."""
