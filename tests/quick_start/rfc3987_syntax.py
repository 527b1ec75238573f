"""Hides jsonschema's optional parser of web addresses, which takes each new Python seconds to build."""

raise ImportError
