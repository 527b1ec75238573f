"""What leaves the kit: a new course folder, and the site or the zip that students get."""
