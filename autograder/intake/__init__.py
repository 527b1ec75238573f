"""From what the instructor downloaded to one submission for each student and lesson. The input is only read."""
