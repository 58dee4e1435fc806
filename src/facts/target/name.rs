//! A target's name, which never holds its credentials.

/// Stands for a part of a value that can't be known.
pub const UNKNOWN: &str = "…";

#[derive(Debug)]
pub struct Name {
    /// A host with any port, or a plain name.
    place: String,
    database: String,
}

impl Name {
    /// From a plain name, a URL or a connection string. Those of databases follow no one standard,
    /// and their passwords are seldom escaped, so a URL parser would refuse or misread them.
    pub fn of(value: &str) -> Self {
        let value = value.trim();
        let address = value.split_once("://").map(|(_, address)| address);
        let is_login = || value.split_once('@').is_some_and(|(user, _)| user.contains([':', '/']));
        match address {
            Some(address) if !value[..value.len() - address.len()].contains('=') => {
                Self::at(address)
            }
            _ if is_login() && !value.contains([' ', ';']) => Self::at(value),
            _ if value.contains('=') => Self::from_pairs(value),
            _ => Self { place: value.to_owned(), database: String::new() },
        }
    }

    /// From `user:password@host/database?settings`.
    fn at(address: &str) -> Self {
        let starts_settings = |(at, _): &(usize, &str)| {
            address[at + 1..]
                .trim_start_matches(|c: char| c.is_alphanumeric() || "_-.".contains(c))
                .starts_with('=')
        };
        let end = address
            .match_indices(['?', ';'])
            .find(starts_settings)
            .map_or(address.len(), |(at, _)| at);
        let (address, settings) = address.split_at(end);
        let after_login = address.rsplit('@').next().unwrap_or_default();
        let (place, database) = after_login.split_once('/').unwrap_or((after_login, ""));
        let place = place.trim_start_matches("tcp(").trim_end_matches(')');
        // A password that looks like settings leaves the login where the host should be.
        if !address.contains('@')
            && place.contains(':')
            && settings.contains('@')
            && database.is_empty()
        {
            return Self { place: UNKNOWN.to_owned(), database: String::new() };
        }
        let from_settings = Self::from_pairs(settings);
        let either = |own: &str, other: String| if own.is_empty() { other } else { own.to_owned() };
        Self {
            place: either(place, from_settings.place),
            database: either(database, from_settings.database),
        }
    }

    /// From `host=… dbname=…` or `Server=…;Database=…`.
    fn from_pairs(text: &str) -> Self {
        let value = |keys: &[&str]| {
            let mut pairs =
                text.split([' ', ';', '?', '&']).filter_map(|pair| pair.split_once('='));
            let found =
                pairs.find(|(key, _)| keys.iter().any(|known| known.eq_ignore_ascii_case(key)));
            found.map_or("", |(_, value)| value).trim_start_matches("tcp:").to_owned()
        };
        Self {
            place: value(&["host", "server", "source", "service"]),
            database: value(&["dbname", "database", "databasename", "catalog"]),
        }
    }

    pub fn is_whole(&self) -> bool {
        !self.shown().contains(UNKNOWN)
    }

    pub fn shown(&self) -> String {
        let parts = [&*self.place, &self.database].into_iter().filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join("/")
    }

    /// The whole name, and the host alone.
    pub fn forms(&self) -> [String; 2] {
        let has_port = |(_, port): &(&str, &str)| port.parse::<u16>().is_ok();
        let host = self.place.rsplit_once([':', ',']).filter(has_port);
        [self.shown(), host.map_or(&*self.place, |(host, _)| host).to_owned()]
    }

    pub fn database(&self) -> &str {
        &self.database
    }
}

#[cfg(test)]
mod tests {
    use super::Name;

    #[test]
    fn a_name_has_the_place_and_no_credentials() {
        for (value, shown) in [
            ("admin@prod-eu", "admin@prod-eu"),
            ("arn:aws:eks:eu-west-1:1:cluster/shop", "arn:aws:eks:eu-west-1:1:cluster/shop"),
            ("postgres://app:s3cret@db:5432/shop?sslmode=require", "db:5432/shop"),
            ("postgres://app:s3/c@r#et@db/shop", "db/shop"),
            ("postgres://db/shop?password=s3@cret", "db/shop"),
            ("postgres://app:s3?cr=et@db/shop", "…"),
            ("postgres:///shop?host=db", "db/shop"),
            ("jdbc:sqlserver://db;databaseName=shop;password=s3cret", "db/shop"),
            ("host=db password=s3://cret dbname=shop", "db/shop"),
            ("Server=tcp:db,1433;Initial Catalog=shop;Password=s3@cret", "db,1433/shop"),
            ("app:s3cret@tcp(db:3306)/shop", "db:3306/shop"),
            ("app/s3cret@db/shop", "db/shop"),
        ] {
            assert_eq!(Name::of(value).shown(), shown, "{value}");
        }
    }
}
