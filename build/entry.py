"""Where the frozen app starts."""

import sys

from rollkeeper.__main__ import main

sys.exit(main())
