"""``python -m learnbayes`` is the command ``learnbayes``."""

import sys

from learnbayes.cli import main

if __name__ == "__main__":
    sys.exit(main())
