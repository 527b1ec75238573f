"""The checks of each lesson: stacked cases first, then seeded random ones, then whole games."""
