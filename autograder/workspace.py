"""`python -m autograder.workspace` is another name for `autograder lab`."""

import sys

from autograder.cli import main

if __name__ == "__main__":
    sys.argv.insert(1, "lab")
    main()
