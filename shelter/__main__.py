"""`python -m shelter` is the `shelter` command."""

import sys

from shelter.cli import main

if __name__ == "__main__":
    sys.exit(main())
