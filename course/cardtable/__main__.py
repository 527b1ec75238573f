"""`python -m cardtable`: the `cardtable` command, where the library is not installed."""

import sys

from cardtable.missing import advice, package_of

try:
    from cardtable.cli import app

    app()
except ModuleNotFoundError as error:
    sys.exit(advice(package_of(error), "python -m pip"))
