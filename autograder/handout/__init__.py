"""What leaves the kit: a new course folder, and the zip that students get."""
