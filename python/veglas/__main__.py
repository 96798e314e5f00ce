"""Runs the command also where its folder is not on the PATH, as in FME's own Python."""

import os
import subprocess
import sys
from importlib.metadata import files


def main() -> int:
    program = next(file for file in files("veglas") or [] if file.name in ("veglas", "veglas.exe"))
    words = [str(program.locate()), *sys.argv[1:]]
    # Windows can't replace a process. Elsewhere that lets a signal reach the command itself.
    if sys.platform != "win32":
        os.execv(words[0], words)
    return subprocess.call(words)


if __name__ == "__main__":
    sys.exit(main())
