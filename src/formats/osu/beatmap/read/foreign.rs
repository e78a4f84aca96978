//! Says what a file looks like when it is no beatmap.

use crate::base::diagnostic::Problem;

const PICK_A_MAP: &str = "give a .osu file, an .osz archive or a mapset's folder";
const DOWNLOAD_AGAIN: &str = "download or save the map again";

const SIGNATURES: [(&[u8], &str, &str); 12] = [
    (b"\x89PNG", "a PNG image", PICK_A_MAP),
    (b"\xff\xd8\xff", "a JPEG image", PICK_A_MAP),
    (b"GIF8", "a GIF image", PICK_A_MAP),
    (b"OggS", "Ogg audio", PICK_A_MAP),
    (b"ID3", "MP3 audio", PICK_A_MAP),
    (b"\xff\xfb", "MP3 audio", PICK_A_MAP),
    (b"RIFF", "WAV audio", PICK_A_MAP),
    (b"%PDF", "a PDF document", PICK_A_MAP),
    (b"PK\x03\x04", "a zip archive", "if it is a mapset, give it the extension .osz"),
    (b"{\\rtf", "a rich text document", "save it as plain text"),
    (b"{", "JSON", "if it is a chart, give it the extension .json"),
    (b"<", "an HTML or XML page", "a download may have saved an error page; download the map again"),
];

fn refusal(looks: &str, fix: &str) -> Problem {
    Problem::new(format!("this is not a beatmap: it looks like {looks}"), fix)
}

/// The refusal for a file that starts as another format does.
pub(super) fn by_signature(text: &[u8]) -> Option<Problem> {
    let start = text.trim_ascii_start();
    let known = SIGNATURES.iter().find(|(signature, ..)| start.starts_with(signature));
    known.map(|(_, looks, fix)| refusal(looks, fix))
}

/// The refusal for a file with neither a beatmap's header nor its sections.
pub(super) fn by_content(text: &[u8]) -> Problem {
    if text.trim_ascii().is_empty() {
        Problem::new("this is not a beatmap: the file is empty", DOWNLOAD_AGAIN)
    } else if let Some(problem) = Problem::unmarked_utf16(text) {
        problem
    } else if text.contains(&0) {
        refusal("binary data", DOWNLOAD_AGAIN)
    } else if memchr::memmem::find(text, b"[Events]").is_some() {
        refusal("a storyboard (.osb)", PICK_A_MAP)
    } else {
        refusal("plain text, with no `osu file format` line and no [HitObjects]", PICK_A_MAP)
    }
}
