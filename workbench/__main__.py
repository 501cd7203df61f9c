"""``python -m workbench``, which is the same as ``neonoe``."""

import sys

from workbench.cli.main import main

sys.exit(main())
