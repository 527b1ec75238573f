"""Tests the checks themselves: small slips are made in right answers, and each that matters has to cost marks.

cd tests && python -m benchmarks.mutants [EXERCISE...]
"""
