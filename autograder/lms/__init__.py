"""Back into the learning management system."""
