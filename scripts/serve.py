"""Sets up .venv if need be and starts the service. Arguments go to `sapper serve`."""

import sys

from environment import BIN, become, install

if not install("."):
    sys.exit("Sapper could not be installed; the cause is above.")
become(BIN / "sapper", "serve", *sys.argv[1:])
