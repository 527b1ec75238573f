"""What each learning management system's files look like. A module here that has a `SYSTEM` is found by itself."""
