"""Plays a game over a bad LAN: a host and two clients, each in a network namespace of its own.

The clients find the host by discovery, though all have the adapters of Docker and VirtualBox too.
They then finish a game through 10% packet loss and a partition of 20 seconds. Before that, the link
for browsers is tried for each kind of `--bind`, and from a public address. It needs Linux, root,
iproute2 and nftables, and is skipped without them.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

BIN = Path(sys.executable).parent
PREFIX = f"uc{os.getpid()}"
MACHINES = ("host", "one", "two")
DECOYS = {"docker0": "172.17.0.1", "vboxnet0": "192.168.56.1"}  # every machine has these
HOST_DECOYS = {"virbr0": "192.168.122.1"}
PARTITION = 20
PATIENCE = 240
PUBLIC = "11.77.0"  # a network that counts as the internet's; here it leads nowhere else
STATUS_OF = """
import http.client, sys, urllib.parse
link = urllib.parse.urlsplit(sys.argv[1])
(connection := http.client.HTTPConnection(link.netloc, timeout=30)).request("GET", link.path)
print(connection.getresponse().status)
"""


def inside(machine: str, *command: str) -> list[str]:
    return ["ip", "netns", "exec", f"{PREFIX}-{machine}", *command]


def run(machine: str, line: str) -> None:
    subprocess.run(inside(machine, *line.split()), check=True)


def build_network(cleanup: ExitStack) -> None:
    for machine in ("switch", *MACHINES):
        subprocess.run(["ip", "netns", "add", f"{PREFIX}-{machine}"], check=True)
        cleanup.callback(subprocess.run, ["ip", "netns", "del", f"{PREFIX}-{machine}"])
    run("switch", "ip link add lan type bridge mcast_snooping 0")
    run("switch", "ip link set lan up")
    for number, machine in enumerate(MACHINES, start=1):
        run("switch", f"ip link add {machine} type veth peer name eth0 netns {PREFIX}-{machine}")
        run("switch", f"ip link set {machine} master lan up")
        run(machine, f"ip addr add 10.77.0.{number}/24 dev eth0")
        run(machine, "ip link set eth0 up")
        run(machine, "ip link set lo up")
        for name, ip in (DECOYS | HOST_DECOYS if machine == "host" else DECOYS).items():
            run(machine, f"ip link add {name} type bridge")
            run(machine, f"ip addr add {ip}/24 dev {name}")
            run(machine, f"ip link set {name} up")


def lose(percent: int) -> None:
    """Drop this share of what arrives at each machine."""
    rule = "drop" if percent == 100 else f"numgen random mod 100 < {percent} drop"
    chain = f"chain in {{ type filter hook input priority 0; iifname eth0 {rule}; }}"
    rules = f"flush ruleset\ntable inet trial {{ {chain}; }}\n"
    for machine in MACHINES:
        subprocess.run(inside(machine, "nft", "-f", "-"), input=rules, text=True, check=True)


def start(cleanup: ExitStack, machine: str, line: str) -> subprocess.Popen[str]:
    command, *arguments = line.split()
    environment = os.environ | {"UC_DATA_DIR": cleanup.enter_context(tempfile.TemporaryDirectory())}
    environment.pop("UC_NO_DISCOVERY", None)
    process = subprocess.Popen(
        inside(machine, str(BIN / command), *arguments),
        stdout=subprocess.PIPE,
        text=True,
        env=environment,
    )
    cleanup.enter_context(process)
    cleanup.callback(process.kill)
    return process


def wait_for(process: subprocess.Popen[str], words: str) -> None:
    for line in process.stdout or ():
        if words in line:
            print(line.strip(), flush=True)
            return
    sys.exit(f"{process.args!r} ended without saying {words!r}")


def try_links() -> None:
    for number, machine in enumerate(MACHINES[:2], start=1):
        run(machine, f"ip addr add {PUBLIC}.{number}/24 dev eth0")
        run(machine, f"ip addr add fd77::{number}/64 dev eth0 nodad")
    for bind, wanted in (("0.0.0.0", 200), ("::", 200), ("fd77::1", 200), (f"{PUBLIC}.1", 403)):
        with ExitStack() as cleanup:
            host = start(cleanup, "host", f"uc-host --bind {bind} --port 0 --web 0 --no-discovery")
            link = next(line for line in host.stdout or () if "://" in line).strip()
            status = subprocess.check_output(inside("one", sys.executable, "-c", STATUS_OF, link))
        if int(status) != wanted:
            sys.exit(f"with --bind {bind}, {link} answered {int(status)}, and not {wanted}")
    for number, machine in enumerate(MACHINES[:2], start=1):
        run(machine, f"ip addr del {PUBLIC}.{number}/24 dev eth0")


def trial(cleanup: ExitStack) -> None:
    host = start(cleanup, "host", "uc-host undermined --seats 2 --seed 1 --code TRIAL")
    wait_for(host, "uc-join 10.77.0.1")
    clients = [start(cleanup, name, "uc-join --bot greedy --code TRIAL") for name in MACHINES[1:]]
    for client in clients:
        wait_for(client, "Playing at 10.77.0.1")
    started = time.monotonic()
    lose(10)
    time.sleep(1)
    lose(100)
    time.sleep(PARTITION)
    if any(client.poll() is not None for client in clients):
        sys.exit("a client ended before the partition did")
    lose(10)
    results = [client.communicate(timeout=PATIENCE)[0].splitlines()[-1:] for client in clients]
    if any(client.returncode for client in clients) or results[0] != results[1]:
        sys.exit(f"the clients failed or disagree: {results}")
    print(f"Finished in {time.monotonic() - started:.0f} s: {json.loads(results[0][0])}")


def main() -> None:
    if sys.platform != "linux" or os.geteuid() or not all(map(shutil.which, ("ip", "nft"))):
        print("Skipped: this needs Linux, root, iproute2 and nftables.")
        return
    if subprocess.run(["unshare", "--net", "true"], capture_output=True).returncode:
        print("Skipped: network namespaces are not allowed here.")
        return
    with ExitStack() as cleanup:
        build_network(cleanup)
        try_links()
        trial(cleanup)


if __name__ == "__main__":
    main()
