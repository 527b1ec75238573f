"""The rules, records and bots of the two games."""
