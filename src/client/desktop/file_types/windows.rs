//! The user's own classes in the registry.

#![allow(unsafe_code, reason = "a call into the Windows API")]

use std::ptr::null;

use windows_registry::{CLASSES_ROOT, CURRENT_USER, Key};
use windows_sys::Win32::UI::Shell::{SHCNE_ASSOCCHANGED, SHCNF_IDLIST, SHChangeNotify};

use crate::base::diagnostic::Problem;

/// The extension, our class for it, its name, and whether we open it where nothing else does.
const TYPES: [(&str, &str, &str, bool); 3] = [
    (".blr", "Beatlane.Replay", "Beatlane replay", true),
    (".mdm", "Beatlane.Album", "Muse Dash custom album", true),
    (".osz", "Beatlane.Mapset", "osu! mapset", false),
];

pub fn register(program: &str) -> Result<(), Problem> {
    change(|classes| {
        for (extension, class, name, is_ours) in TYPES {
            classes.create(class)?.set_string("", name)?;
            classes.create(format!(r"{class}\DefaultIcon"))?.set_string("", format!("{program},0"))?;
            classes
                .create(format!(r"{class}\shell\open\command"))?
                .set_string("", format!(r#""{program}" open "%1""#))?;
            classes.create(format!(r"{extension}\OpenWithProgids"))?.set_string(class, "")?;
            if is_ours && opener(CLASSES_ROOT, extension).is_empty() {
                classes.create(extension)?.set_string("", class)?;
            }
        }
        Ok(())
    })
}

pub fn unregister() -> Result<(), Problem> {
    change(|classes| {
        for (extension, class, ..) in TYPES.into_iter().filter(|(_, class, ..)| classes.open(class).is_ok()) {
            if opener(classes, extension) == class {
                classes.create(extension)?.remove_value("")?;
            }
            // Another program may have written the list anew.
            let _ = classes.create(format!(r"{extension}\OpenWithProgids"))?.remove_value(class);
            classes.remove_tree(class)?;
        }
        Ok(())
    })
}

/// The class that opens this extension, or nothing.
fn opener(classes: &Key, extension: &str) -> String {
    classes.open(extension).and_then(|key| key.get_string("")).unwrap_or_default()
}

fn change(change: impl FnOnce(&Key) -> windows_registry::Result<()>) -> Result<(), Problem> {
    CURRENT_USER.create(r"Software\Classes").and_then(|classes| change(&classes)).map_err(|error| {
        let fix = "right-click such a file, and choose Beatlane under \"Open with\"";
        Problem::new(format!("the registry cannot be changed: {error}"), fix)
    })?;
    // SAFETY: this event takes no items.
    unsafe { SHChangeNotify(SHCNE_ASSOCCHANGED as i32, SHCNF_IDLIST, null(), null()) };
    Ok(())
}
