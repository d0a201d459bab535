"""`python main.py` is the `shelter` command, for running from a checkout."""

import sys

from shelter.cli import main

if __name__ == "__main__":
    sys.exit(main())
