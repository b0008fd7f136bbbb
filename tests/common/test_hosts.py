"""Which hosts a client may reach. Names are answered by a stub, and nothing is connected to."""

import socket
from ipaddress import IPv4Address, IPv4Network

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import Refusal
from common.hosts import AllowedHosts, read_entry

HOSTS = AllowedHosts(
    ["API.example.com", "*.maker.example:8443", "10.1.2.0/24:8000-8001", "[fd00::1]:9000"]
)


def answering(patch, *addresses):
    answers = [(0, 0, 0, "", (address, 0)) for address in addresses]
    patch.setattr(socket, "getaddrinfo", lambda *_name, **_kind: answers)


@pytest.mark.parametrize(
    ("url", "resolved", "expected"),
    [
        ("https://api.example.com/v1", "93.184.216.34", "93.184.216.34"),
        ("http://API.Example.com./v1", "2606:2800:220:1::1", "2606:2800:220:1::1"),
        ("https://a.b.maker.example:8443", "93.184.216.34", "93.184.216.34"),
        ("http://10.1.2.7:8001/", "", "10.1.2.7"),
        ("http://[::ffff:10.1.2.7]:8000/", "", "10.1.2.7"),
        ("http://[FD00:0::1]:9000/", "", "fd00::1"),
    ],
)
def test_a_listed_host_gives_the_address_to_connect_to(monkeypatch, url, resolved, expected):
    answering(monkeypatch, resolved)
    assert HOSTS.addresses(url) == [expected]


@pytest.mark.parametrize(
    "url",
    [
        *("https://api.example.com:8443", "https://maker.example:8443", "http://10.1.2.7"),
        *("https://notmaker.example:8443", "https://api.example.com.other.example"),
        *("https://api.example.com@other.example", "ftp://api.example.com", "file:///etc/hosts"),
        *("http://10.1.3.7:8000", "http://0x0a.1.2.7:8000", "http://012.1.2.7:8000"),
        *("http://167838215:8000", "http://10.1.519:8000", "http://10.1.2.07:8000"),
        *("http://[fd00::1%25lo]:9000", "http://localhost", "http://ａpi.example.com", "http://"),
        *(
            "http://api.example.com:99999",
            "http://[::1",
            "http://other.example\\.maker.example:8443",
        ),
    ],
)
def test_any_other_host_port_or_spelling_is_refused_without_a_look_up(monkeypatch, url):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_a, **_k: pytest.fail("It was looked up"))
    with pytest.raises(Refusal):
        HOSTS.addresses(url)


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "169.254.1.1", "100.64.0.1", "192.168.0.1", "10.1.2.7"),
        *("192.0.0.100", "224.0.0.1", "240.0.0.1", "::1", "::", "fe80::1%lo", "fd00::1", "fec0::1"),
        *("::ffff:127.0.0.1", "::7f00:1", "64:ff9b::a00:1", "2002:7f00:1::", "ff02::1"),
    ],
)
def test_a_listed_name_is_refused_if_any_of_its_addresses_is_private(monkeypatch, address):
    answering(monkeypatch, "93.184.216.34", address)
    with pytest.raises(Refusal, match="private address"):
        HOSTS.addresses("https://api.example.com")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.ip_addresses(network="10.1.0.0/22"))
def test_a_private_address_is_reached_only_inside_a_listed_network(address: IPv4Address):
    hosts = AllowedHosts(["models.internal", "10.1.2.0/24"])
    with pytest.MonkeyPatch.context() as patch:
        answering(patch, str(address))
        if address in IPv4Network("10.1.2.0/24"):
            assert hosts.addresses("http://models.internal") == [str(address)]
        else:
            with pytest.raises(Refusal):
                hosts.addresses("http://models.internal")


@pytest.mark.parametrize(
    "entry",
    ["*", "*.", "https://a.example", "a.example/v1", "a:0", "a:70000", "a:9-1", "10.1.2.3/8"],
)
def test_an_entry_that_is_no_host_is_named(entry):
    with pytest.raises(Refusal, match="is not a host"):
        read_entry(entry)
