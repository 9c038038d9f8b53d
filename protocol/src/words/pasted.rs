//! The codes in a pasted link.

/// A link without its `?query`, its `#fragment` or a slash at its end, all of which apps add.
pub fn without_query(link: &str) -> &str {
    link[..link.find(['?', '#']).unwrap_or(link.len())].trim_end_matches('/')
}

/// What follows `#link=`, in a link that another device gave.
pub fn device_code_in(link: &str) -> Option<&str> {
    fragment(link, "#link=")
}

/// What follows `#member=`, in a link that an organiser gave.
pub(super) fn recovery_code_in(link: &str) -> Option<&str> {
    fragment(link, "#member=")
}

fn fragment<'a>(link: &'a str, key: &str) -> Option<&'a str> {
    link.split_once(key)?.1.split(['?', '#', '&', '/']).next()
}

/// The code at the end of a club's link.
pub fn club_code_in(link: &str) -> Option<&str> {
    without_query(link).rsplit_once("/c/").map(|(_, code)| code).filter(|code| !code.contains('/'))
}

/// The code at the end of an invite link, or else the text itself.
pub(super) fn table_code_in(text: &str) -> String {
    without_query(text).rsplit_once("/t/").map_or(text, |(_, code)| code).into()
}
