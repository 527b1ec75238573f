"""Confinement for students' code, on Linux: a fork server whose children can see and do almost nothing."""
