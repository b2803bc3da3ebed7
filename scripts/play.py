"""Sets up what the game needs, then runs one of its commands.

`host`, `join`, `arena` or `pack` as the first argument picks that command; anything else goes to
`uc-play`. `compile` waits for the compiled build. An old Python must be able to read this file.
"""

import os
import signal
import subprocess
import sys

COMMANDS = ("play", "host", "join", "arena", "pack", "compile")

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before any version is enforced
        sys.exit("Undercities needs Python 3.11 or newer; this is " + sys.version.split()[0] + ".")

    from environment import PLAY, command, prepare
    from launcher import say_if_not_compiled

    name, arguments = "play", sys.argv[1:]
    if arguments and arguments[0] in COMMANDS:
        name = arguments.pop(0)
    prepare(PLAY)
    if name == "compile":
        line = [command(PLAY), os.path.join(sys.path[0], "compile.py")]  # noqa: PTH118
    else:
        line = [command(PLAY, "uc-" + name)] + arguments
    if name == "play":  # a host and the arena say it themselves, but the app's host is not heard
        say_if_not_compiled()
    if os.name == "nt":  # there, exec hands the console back to the shell
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the command
        sys.exit(subprocess.call(line))
    os.execv(line[0], line)
