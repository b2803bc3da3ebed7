"""Sets up what the game needs, then opens it. Arguments go to `uc-play`."""

import os
import subprocess
import sys

from environment import PLAY, command, prepare

if __name__ == "__main__":
    prepare(PLAY)
    line = [command(PLAY), "-P", "-m", "tui.cli.play", *sys.argv[1:]]
    if os.name == "nt":  # there, exec hands the console back to the shell
        sys.exit(subprocess.call(line))
    os.execv(line[0], line)
