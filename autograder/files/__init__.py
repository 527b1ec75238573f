"""Tables to read, and files to write whole: sheets, zips and pages."""
