//! Files that are dropped on the window.
//!
//! The window library refuses a drag that offers no plain text, and cannot read the `file://` form of one
//! that does. So a hidden window of ours stands in for it, as the XDND protocol allows.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask, PropMode, Property, Window,
    WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::{Fallible, Native};

const XDND_VERSION: u32 = 5;
const ACCEPTED: u32 = 1;

pub struct Drops {
    native: Native,
    proxy: Window,
    /// The window from which the latest drop came.
    source: Window,
}

impl Drops {
    pub fn accept(native: &Native) -> Fallible<Self> {
        let Native { connection, root, window, atoms } = native;
        let (proxy, class) = (connection.generate_id()?, WindowClass::INPUT_ONLY);
        connection.create_window(0, proxy, *root, 0, 0, 1, 1, 0, class, 0, &CreateWindowAux::new())?;
        connection.change_property32(
            PropMode::REPLACE,
            proxy,
            atoms.XdndAware,
            AtomEnum::ATOM,
            &[XDND_VERSION],
        )?;
        for owner in [proxy, *window] {
            connection.change_property32(
                PropMode::REPLACE,
                owner,
                atoms.XdndProxy,
                AtomEnum::WINDOW,
                &[proxy],
            )?;
        }
        Ok(Self { native: native.clone(), proxy, source: x11rb::NONE })
    }

    /// Answers a drag, and gives the paths once it is dropped.
    pub fn handle(&mut self, event: &Event) -> Fallible<Vec<PathBuf>> {
        let (atoms, selection) = (self.native.atoms, self.native.atoms.XdndSelection);
        let holder = match event {
            Event::ClientMessage(message) => {
                let [source, _, time, ..] = message.data.as_data32();
                if message.type_ == atoms.XdndPosition {
                    self.answer(source, atoms.XdndStatus, [0, 0, atoms.XdndActionCopy])?;
                } else if message.type_ == atoms.XdndDrop {
                    self.source = source;
                    let connection = &self.native.connection;
                    connection
                        .convert_selection(self.proxy, selection, atoms.URI_LIST, selection, time)?
                        .check()?;
                }
                None
            }
            Event::SelectionNotify(answer) => {
                // The source may be gone by now, and its paths are good all the same.
                let _ = self.answer(self.source, atoms.XdndFinished, [atoms.XdndActionCopy, 0, 0]);
                Some(self.proxy).filter(|_| answer.property == selection)
            }
            // A source that ignores the stand-in has answered the window itself.
            Event::PropertyNotify(change)
                if change.atom == selection && change.state == Property::NEW_VALUE =>
            {
                Some(change.window)
            }
            _ => None,
        };
        let list = holder.map(|holder| self.native.property(holder, selection)).transpose()?;
        Ok(paths(&list.unwrap_or_default()).collect())
    }

    fn answer(&self, source: Window, kind: u32, [a, b, c]: [u32; 3]) -> Fallible<()> {
        let message = ClientMessageEvent::new(32, source, kind, [self.native.window, ACCEPTED, a, b, c]);
        Ok(self.native.connection.send_event(false, source, EventMask::NO_EVENT, message)?.check()?)
    }
}

fn paths(list: &[u8]) -> impl Iterator<Item = PathBuf> {
    list.split(|byte| b"\r\n\0".contains(byte)).filter_map(|line| {
        let rest = line.strip_prefix(b"file:")?;
        let with_host = rest.strip_prefix(b"//").unwrap_or(rest);
        let path = &with_host[with_host.iter().position(|&byte| byte == b'/')?..];
        Some(OsString::from_vec(unescape(path)).into())
    })
}

fn unescape(mut text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some((&first, rest)) = text.split_first() {
        let digits = rest.get(..2).filter(|_| first == b'%').and_then(|digits| str::from_utf8(digits).ok());
        let escaped = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(escaped.unwrap_or(first));
        text = &rest[if escaped.is_some() { 2 } else { 0 }..];
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_form_that_file_managers_send() {
        let list =
            b"# a comment\r\nfile:///a/My%20%C3%A9.osz\r\nfile://host/b/100%\r\nfile:/c\r\nhttp://x/y\r\n";
        assert_eq!(paths(list).collect::<Vec<_>>(), ["/a/My é.osz", "/b/100%", "/c"].map(PathBuf::from));
    }
}
