"""python -m benchmarks [NAME …] runs the benchmarks of those names, or all of them."""

import os
import platform
import subprocess
import sys

NAMES = (
    *(
        "fitting",
        "validation",
        "dependence",
        "influence",
        "forest",
        "predicting",
        "reading",
        "editing",
        "splits",
    ),
    *("boundaries", "repaint", "launch", "classroom"),
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(NAMES)}.")
print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in sys.argv[1:] or NAMES:
    print(f"\n{name}", flush=True)
    # A process each, so that none inherits another's threads or memory.
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
