"""Which of a machine's addresses is printed, and which of a host's is dialled."""

import socket
from itertools import permutations

import pytest

from net.transport import address, discovery
from net.transport.address import LOOPBACK, Address

DECOYS = {"192.168.56.1": "Ethernet 2", "172.17.0.1": "docker0", "192.168.122.1": "virbr0"}


@pytest.mark.parametrize("routed", [None, "10.0.0.5", "10.8.0.2"])
def test_host_prints_its_real_adapter_before_virtual_ones(routed, monkeypatch):
    own = DECOYS | {LOOPBACK: "lo", "10.8.0.2": "tun0", "10.0.0.5": "eth0"}
    monkeypatch.setattr(address, "own_addresses", lambda: own)
    monkeypatch.setattr(address, "_default_route_address", lambda: routed)
    assert Address("0.0.0.0").for_others().host == "10.0.0.5"


def test_guest_dials_an_address_that_answers(monkeypatch):
    monkeypatch.setattr(discovery, "own_addresses", dict)
    with socket.create_server((LOOPBACK, 0)) as server:
        port = server.getsockname()[1]
        for places in permutations([LOOPBACK, "127.0.0.2", "127.0.0.3"]):
            assert discovery.reachable(list(places), port) == (LOOPBACK, port)


def test_guest_dials_its_own_address_only_if_the_host_has_no_other(monkeypatch):
    monkeypatch.setattr(discovery, "own_addresses", lambda: {LOOPBACK: "docker0"})
    with socket.create_server((LOOPBACK, 0)) as server:
        port = server.getsockname()[1]
        assert discovery.reachable([LOOPBACK, "127.0.0.2"], port).host == "127.0.0.2"
        assert discovery.reachable([LOOPBACK], port).host == LOOPBACK


def test_link_for_plain_http_has_a_private_address_if_the_machine_has_any(monkeypatch):
    own = {"8.8.8.8": "eth0", "100.101.102.103": "tailscale0"}
    monkeypatch.setattr(address, "own_addresses", lambda: own)
    monkeypatch.setattr(address, "_default_route_address", lambda: "8.8.8.8")
    hosts = [Address("::").for_others(private).host for private in (False, True)]
    assert hosts == list(own)
