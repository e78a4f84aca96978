//! Where a server is, and the code of a room on it.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use http::Uri;
use serde::{Deserialize, Serialize};

use crate::base::diagnostic::Problem;

pub(crate) const USUAL_PORT: u16 = 4747;
/// Five bits each, and none that is mistaken for another.
const LETTERS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const CODE_LENGTH: usize = 16;

/// Eighty random bits: the name of a room, or the key to a player's place in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Code(String);

impl Code {
    pub fn random() -> Result<Self, Problem> {
        #[cfg(web)]
        let bytes: [u8; CODE_LENGTH] = crate::base::page::ask("random.bytes", [CODE_LENGTH]);
        #[cfg(not(web))]
        let mut bytes = [0; CODE_LENGTH];
        #[cfg(not(web))]
        getrandom::fill(&mut bytes).map_err(|error| {
            Problem::new(format!("the system gives no random numbers: {error}"), "restart the computer")
        })?;
        Ok(Self(bytes.iter().map(|&byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()])).collect()))
    }

    /// The one in the query of a URL.
    pub fn in_query(query: &str) -> Option<Result<Self, Problem>> {
        query.split('&').find_map(|pair| pair.strip_prefix("room=")).map(|code| code.to_owned().try_into())
    }
}

impl TryFrom<String> for Code {
    type Error = Problem;

    fn try_from(text: String) -> Result<Self, Problem> {
        let code = text.to_ascii_lowercase().replace('o', "0").replace(['i', 'l'], "1");
        if code.len() == CODE_LENGTH && code.bytes().all(|letter| LETTERS.contains(&letter)) {
            return Ok(Self(code));
        }
        let cause = format!("a room's code is {CODE_LENGTH} letters and digits, and \"{text}\" is none");
        Err(Problem::new(cause, "copy the whole address again"))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// It parses from what people paste, and prints as `ws://host:port/?room=code`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    /// All before the query.
    server: String,
    pub room: Option<Code>,
}

impl Address {
    pub fn of(server: SocketAddr) -> Self {
        Self { server: format!("ws://{server}"), room: None }
    }

    pub fn with_room(&self, room: Code) -> Self {
        Self { server: self.server.clone(), room: Some(room) }
    }

    /// What a browser opens. The game takes it as well.
    pub fn link(&self) -> String {
        self.to_string().replacen("ws", "http", 1)
    }

    /// Without the scheme either.
    #[cfg(feature = "client")]
    pub fn machine(&self) -> &str {
        self.server.rsplit("://").next().unwrap_or_default()
    }

    /// Without the code, which does not belong in a message.
    pub fn server(&self) -> &str {
        &self.server
    }
}

impl FromStr for Address {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let text =
            text.trim().trim_matches(['"', '\'', '`', '<', '>', '“', '”']).trim_end_matches(['.', ',']);
        let unreadable = || {
            let fix = format!("copy it whole; a room's looks like ws://192.168.1.5:{USUAL_PORT}/?room=…");
            Problem::new(format!("\"{text}\" is not the address of a race server or room"), fix)
        };
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let uri: Uri = format!("ws://{rest}").parse().map_err(|_| unreadable())?;
        let host = uri.host().filter(|host| !host.is_empty()).ok_or_else(unreadable)?;
        let port = match uri.port_u16() {
            Some(port) => format!(":{port}"),
            None if uri.authority().is_some_and(|authority| authority.as_str() != host) => {
                return Err(unreadable());
            }
            None if scheme.is_empty() => format!(":{USUAL_PORT}"),
            None => String::new(),
        };
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "" | "ws" | "http" => "ws",
            "wss" | "https" => "wss",
            _ => return Err(unreadable()),
        };
        let server = format!("{scheme}://{host}{port}{}", uri.path().trim_end_matches('/'));
        let room = Code::in_query(&uri.query().unwrap_or_default().to_ascii_lowercase()).transpose()?;
        Ok(Self { server, room })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.server)?;
        self.room.iter().try_for_each(|room| write!(f, "/?room={room}"))
    }
}

/// Where to listen: an address, a port, or both. A port alone is on loopback.
pub(crate) fn parse_listen(text: &str) -> Result<SocketAddr, &'static str> {
    let text =
        text.trim().trim_start_matches("ws://").trim_end_matches('/').replace("localhost", "127.0.0.1");
    let spellings = [
        text.clone(),
        format!("{text}:{USUAL_PORT}"),
        format!("[{text}]:{USUAL_PORT}"),
        format!("127.0.0.1:{text}"),
    ];
    let read = spellings.iter().find_map(|spelling| spelling.parse().ok());
    read.ok_or(
        "write an IP address and a port: 127.0.0.1:4747 for this computer, or 0.0.0.0:4747 for its networks",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_as_people_paste_and_type_it() {
        const CLEAN: &str = "ws://10.0.0.5:4747/?room=0123456789abcdef";
        for typed in [
            CLEAN,
            " <ws://10.0.0.5:4747/?room=0123456789abcdef>\r\n",
            "10.0.0.5?room=Ol23456789ABCDEF",
            "HTTP://10.0.0.5:4747/?from=chat&ROOM=0123456789abcdef#top",
            "ws://10.0.0.5:4747/?room=0123456789abcdef.",
        ] {
            assert_eq!(typed.parse::<Address>().unwrap().to_string(), CLEAN, "{typed}");
        }
        assert_eq!("https://race.test/a/".parse::<Address>().unwrap().to_string(), "wss://race.test/a");
        for link in ["http://10.0.0.5:4747/?room=0123456789abcdef", "https://ws.test/?room=0123456789abcdef"]
        {
            assert_eq!(link.parse::<Address>().unwrap().link(), link);
        }
        assert_eq!("[::1]:9".parse::<Address>().unwrap().to_string(), "ws://[::1]:9");
        for wrong in ["", "two words", "ftp://race.test", "race.test:99999", "race.test/?room=0123"] {
            assert!(wrong.parse::<Address>().is_err(), "{wrong}");
        }
    }

    #[test]
    fn where_to_listen_may_lack_its_address_or_its_port() {
        let read = ["localhost:0", "80", "0.0.0.0", "::", ":80"]
            .map(|text| Some(parse_listen(text).ok()?.to_string()));
        assert_eq!(
            read.map(Option::unwrap_or_default),
            ["127.0.0.1:0", "127.0.0.1:80", "0.0.0.0:4747", "[::]:4747", ""]
        );
    }

    #[test]
    fn codes_differ_and_are_read_back() {
        let [one, other] = [(); 2].map(|()| Code::random().unwrap());
        assert_ne!(one, other);
        assert_eq!(one.to_string().try_into(), Ok(one));
    }
}
