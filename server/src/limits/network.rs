//! Which addresses count as one client.

use std::net::IpAddr;

use ipnet::IpNet;

/// One home has all of an IPv6 /64.
pub(crate) fn network_of(address: IpAddr) -> IpNet {
    let address = address.to_canonical();
    IpNet::new_assert(address, if address.is_ipv4() { 32 } else { 64 }).trunc()
}

/// A range such as `10.0.0.0/8`, or an address, which `widen` makes one of.
pub(crate) fn parse_network(text: &str, widen: fn(IpAddr) -> IpNet) -> Option<IpNet> {
    let lone = || text.trim().parse().ok().map(|address: IpAddr| widen(address.to_canonical()));
    text.trim().parse().ok().map(|range: IpNet| range.trunc()).or_else(lone)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_client_is_one_ipv4_address_however_written_or_one_ipv6_home() {
        let of = |address: &str| network_of(address.parse().unwrap()).to_string();
        assert_eq!([of("192.0.2.7"), of("::ffff:192.0.2.7")], ["192.0.2.7/32"; 2]);
        assert_eq!([of("2001:db8:0:1::7"), of("2001:db8:0:1:ffff::9")], ["2001:db8:0:1::/64"; 2]);
    }
}
