"""Writing files: whole or not at all, as sheets, as zips and as pages."""
