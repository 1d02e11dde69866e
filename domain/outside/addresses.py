"""Which addresses a URL that a tenant supplies may reach."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Not public, though some Python releases call them global: protocol assignments, 6to4 and its relays,
# documentation, and Azure's host agent.
_RESERVED = tuple(
    map(ip_network, ("192.0.0.0/24", "2001::/23", "2002::/16", "192.88.99.0/24", "3fff::/20", "168.63.129.16/32"))
)


def is_public(text: str) -> bool:
    """Whether this is a global unicast address. Anything that is not plainly an address is not."""
    try:
        address = ip_address(text)
    except ValueError:
        return False
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in _NAT64:
            address = IPv4Address(address.packed[-4:])
        elif address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in network for network in _RESERVED)
