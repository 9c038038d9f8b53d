//! Reads a URL and the `PG…` variables as libpq does.

use std::env;
use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use url::Url;

/// Each with its variable. Any other is refused, since a misspelt `sslmode` would otherwise turn TLS off unnoticed.
const SETTINGS: [(&str, &str); 15] = [
    ("sslmode", "PGSSLMODE"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("port", "PGPORT"),
    ("dbname", "PGDATABASE"),
    ("user", "PGUSER"),
    ("password", "PGPASSWORD"),
    ("options", "PGOPTIONS"),
    ("application_name", "PGAPPNAME"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
];
const SHAPE: &str = "--database takes a URL such as postgres://USER:PASSWORD@HOST/DATABASE";
const USUAL_CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// The settings for one host.
#[derive(Clone)]
pub(super) struct Settings {
    pub url: Url,
}

impl Settings {
    /// In the order that the hosts are given. There is at least one.
    pub(super) fn for_each_host(url: &str) -> Result<Vec<Self>> {
        let (scheme, rest) = url.trim().split_once("://").context(SHAPE)?;
        let (authority, tail) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        let (login, hosts) = authority.split_at(authority.rfind('@').map_or(0, |at| at + 1));
        let named = hosts.split(',').map(|host| Self::parse(&format!("{scheme}://{login}{host}{tail}")));
        let mut each = named.collect::<Result<Vec<_>>>()?;
        let lists = ["host", "hostaddr", "port"].map(|name| (name, each[0].list(name)));
        if let [only] = &each[..] {
            each = vec![only.clone(); lists[0].1.len().max(lists[1].1.len()).max(1)];
        }
        for (name, values) in lists {
            let is_valid = |value: &String| match name {
                "hostaddr" => value.parse::<IpAddr>().is_ok(),
                "port" => value.parse::<u16>().is_ok(),
                _ => !value.is_empty(),
            };
            ensure!(values.iter().all(is_valid), "{} has a value that is not a {name}", each[0].source(name));
            ensure!(
                [0, each.len()].contains(&values.len()) || (name == "port" && values.len() == 1),
                "{} needs one value for each host",
                each[0].source(name)
            );
            if values.len() > 1 {
                each.iter_mut().zip(values).for_each(|(settings, value)| settings.set(name, &value));
            }
        }
        Ok(each)
    }

    fn parse(url: &str) -> Result<Self> {
        let url = Url::parse(url).map_err(|why| anyhow!("{SHAPE} ({why})"))?;
        ensure!(matches!(url.scheme(), "postgres" | "postgresql"), SHAPE);
        // Part of the password would otherwise be taken for a host or a setting, which errors name.
        let is_login_cut_short = url.path().contains('@')
            || url.fragment().is_some_and(|fragment| fragment.contains('@'))
            || url.query_pairs().any(|(name, _)| name.contains('@'));
        ensure!(!is_login_cut_short, "{SHAPE}, with any @, /, ? or # inside a part percent-encoded");
        for (name, value) in url.query_pairs() {
            let known = SETTINGS.map(|(name, _)| name);
            ensure!(
                known.contains(&&*name),
                "--database has no setting {name:?}. It takes {}",
                known.join(", ")
            );
            ensure!(!value.contains('\0'), "{name} in --database cannot hold %00");
        }
        Ok(Self { url })
    }

    /// The URL's last word on it, or else its variable's. Empty means unset.
    pub(super) fn get(&self, name: &str) -> Option<String> {
        self.in_query(name).or_else(|| variable(variable_for(name))).filter(|value| !value.is_empty())
    }

    /// Where the value of `get` comes from, for an error to name.
    pub(super) fn source(&self, name: &str) -> String {
        self.in_query(name).map_or(variable_for(name).into(), |_| format!("{name} in --database"))
    }

    /// For each host. libpq takes zero or less for no limit, and one second for two.
    pub(super) fn connect_timeout(&self) -> Result<Duration> {
        let Some(seconds) = self.get("connect_timeout") else { return Ok(USUAL_CONNECT_TIMEOUT) };
        match seconds.trim().parse::<i32>() {
            Ok(..=0) => Ok(Duration::MAX),
            Ok(seconds) => Ok(Duration::from_secs(seconds.max(2) as u64)),
            Err(_) => bail!("{} takes a whole number of seconds", self.source("connect_timeout")),
        }
    }

    /// Only a server that takes writes is ever used, so this setting has nothing more to choose.
    pub(super) fn require_writable_target(&self) -> Result<()> {
        let source = self.source("target_session_attrs");
        match self.get("target_session_attrs").as_deref() {
            None | Some("any" | "read-write" | "primary" | "prefer-standby") => Ok(()),
            Some("read-only" | "standby") => {
                bail!(
                    "{source} asks for a read-only server, and cardroom needs a writable one. Give read-write"
                )
            }
            Some(_) => bail!("{source} takes any, read-write, primary or prefer-standby"),
        }
    }

    fn in_query(&self, name: &str) -> Option<String> {
        self.url.query_pairs().filter(|(key, _)| key == name).last().map(|(_, value)| value.into_owned())
    }

    /// A host or a port before the URL's path comes before its variable.
    fn list(&self, name: &str) -> Vec<String> {
        let is_in_authority = match name {
            "host" => self.url.host_str().is_some_and(|host| !host.is_empty()),
            "port" => self.url.port().is_some(),
            _ => false,
        };
        let list = if is_in_authority { self.in_query(name) } else { self.get(name) };
        list.iter().flat_map(|list| list.split(',')).map(String::from).collect()
    }

    fn set(&mut self, name: &str, value: &str) {
        let others: Vec<_> = self.url.query_pairs().into_owned().filter(|(key, _)| key != name).collect();
        self.url.query_pairs_mut().clear().extend_pairs(others).append_pair(name, value);
    }
}

fn variable_for(name: &str) -> &'static str {
    SETTINGS.iter().find(|(setting, _)| *setting == name).expect("only known settings are asked for").1
}

/// Empty means unset.
pub(super) fn variable(name: &str) -> Option<String> {
    env::var_os(name).filter(|value| !value.is_empty()).map(|value| value.to_string_lossy().into_owned())
}
