"""Where the packaged app starts. Like Python, it takes `-m MODULE`, which is how it runs its children."""

import os
import runpy
import sys

# The launcher points this at our libraries. git, the browser and the agent need the system's.
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
# So a child of ours has to set itself up again.
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

module = "app.cli"
if sys.argv[1:2] == ["-m"] and sys.argv[2:]:
    module = sys.argv[2]
    del sys.argv[1:3]
runpy.run_module(module, run_name="__main__", alter_sys=True)
