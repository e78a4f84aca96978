//! From a save to its picture: saves a map under the real program, and watches the window's pixels on X11.

/// Runs the benchmark and prints its figures. `game` is the path of the binary.
pub fn run(game: &str) {
    #[cfg(target_os = "linux")]
    if let Err(error) = x11::run(game) {
        println!("The benchmark did not finish: {error}");
        std::process::exit(1);
    }
    #[cfg(not(target_os = "linux"))]
    println!("Reading the pixels of {game} needs X11.");
}

#[cfg(target_os = "linux")]
mod x11 {
    use std::fs;
    use std::path::Path;
    use std::process::{Child, Command, Stdio};
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, ImageFormat, Window};
    use x11rb::rust_connection::RustConnection;

    use crate::formats::original::FileSet;
    use crate::store::files::MIB;
    use crate::store::map_files::Location;

    type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

    const SAVES: usize = 20;
    const PATIENCE: Duration = Duration::from_secs(30);
    /// A row of pixels through each lane of the stage, in a window of 1280 by 720.
    const LANE_ROWS: [i16; 2] = [206, 295];
    const STAGE_WIDTH: u16 = 800;
    /// The preview stands here, and each save adds or deletes a circle that is in sight.
    const PLAYHEAD: &str = "500";
    const CIRCLE: &str = "256,192,1000,1,0,0:0:0:0:\n";

    struct Game(Child);

    impl Drop for Game {
        fn drop(&mut self) {
            let _ = (self.0.kill(), self.0.wait());
        }
    }

    pub fn run(game: &str) -> Outcome<()> {
        let (server, screen) = x11rb::connect(None)?;
        let set = Location::bundled_named("polar-rush").ok_or("a bundled song is missing")?.open()?;
        let hard = String::from_utf8(set.read("hard.osu", MIB)?)?;
        let stream = (0..10_000)
            .map(|note| format!("{},192,{},1,0,0:0:0:0:\n", note * 97 % 512, 100_000 + note * 150));
        println!("From the start of a save to new pixels on the stage, {SAVES} saves each:");
        for (name, text) in [
            ("Polar Rush [Hard]", hard.clone()),
            ("with 10,000 more objects", hard + &stream.collect::<String>()),
        ] {
            let folder = tempfile::tempdir()?;
            for file in ["song.ogg", "background.jpg"] {
                fs::write(folder.path().join(file), set.read(file, 64 * MIB)?)?;
            }
            let map = folder.path().join("map.osu");
            fs::write(&map, &text)?;
            let mut command = Command::new(game);
            command.arg("preview").arg(&map).args(["--from", PLAYHEAD]).stderr(Stdio::null());
            let home = tempfile::tempdir()?;
            let _game = Game(command.env("BEATLANE_HOME", home.path()).spawn()?);
            let window = wait_for(|| find_preview(&server, server.setup().roots[screen].root))?;
            // The waveform is drawn by now, and the preview has slowed to its idle frame rate.
            sleep(Duration::from_secs(3));
            for is_renamed in [false, true] {
                let mut times = measure(&server, window, &map, &text, is_renamed)?;
                times.sort();
                let [median, worst] = [times[SAVES / 2], times[SAVES - 1]].map(|time| time.as_millis());
                let way = if is_renamed { "renamed over" } else { "overwritten" };
                println!("  {name:<26}{way:<14}median {median:>3} ms, worst {worst:>3} ms");
            }
        }
        Ok(())
    }

    fn measure(
        server: &RustConnection,
        window: Window,
        map: &Path,
        text: &str,
        is_renamed: bool,
    ) -> Outcome<Vec<Duration>> {
        let lanes = || -> Outcome<Vec<Vec<u8>>> {
            let row = |y| {
                Ok(server.get_image(ImageFormat::Z_PIXMAP, window, 0, y, STAGE_WIDTH, 1, !0)?.reply()?.data)
            };
            LANE_ROWS.into_iter().map(row).collect()
        };
        let save = |number: usize| {
            let text = if number.is_multiple_of(2) {
                text.replace("[HitObjects]\n", &format!("[HitObjects]\n{CIRCLE}"))
            } else {
                text.into()
            };
            let before = lanes()?;
            // Uneven waits let the saves fall anywhere in a frame.
            sleep(Duration::from_millis(300 + 7 * number as u64));
            if lanes()? != before {
                return Err("the picture changes by itself".into());
            }
            let (start, written) =
                (Instant::now(), map.with_extension(if is_renamed { "tmp" } else { "osu" }));
            fs::write(&written, text)?;
            fs::rename(written, map)?;
            wait_for(|| Ok((lanes()? != before).then(|| start.elapsed())))
        };
        (0..SAVES).map(save).collect()
    }

    fn wait_for<T>(mut probe: impl FnMut() -> Outcome<Option<T>>) -> Outcome<T> {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            if let Some(found) = probe()? {
                return Ok(found);
            }
            sleep(Duration::from_millis(2));
        }
        Err("the window did not show what was expected".into())
    }

    fn find_preview(server: &RustConnection, window: Window) -> Outcome<Option<Window>> {
        let title = server.get_property(false, window, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 64)?.reply();
        if title.is_ok_and(|title| title.value.starts_with(b"Beatlane - Preview")) {
            return Ok(Some(window));
        }
        // A window may close while it is looked at.
        let children = server.query_tree(window)?.reply().map(|tree| tree.children).unwrap_or_default();
        children.into_iter().find_map(|child| find_preview(server, child).transpose()).transpose()
    }
}
