"""What the system runs at login: python -m app.cli.at_login STATE_FOLDER."""

import sys

from app.cli.failures import failures_explained
from app.cli.resident import start_quietly
from app.system.login import restore_variables

if __name__ == "__main__":
    with failures_explained():
        restore_variables(sys.argv[1])
        start_quietly()
