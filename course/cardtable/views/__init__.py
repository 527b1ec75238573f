"""What people see: reports, hints, pictures of lists and replays. Nothing here decides anything."""
