//! From a save or an edit to its picture: does each under the real program, and watches the window's pixels on X11.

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
    use x11rb::protocol::xproto::{
        AtomEnum, ConnectionExt, ImageFormat, InputFocus, KEY_PRESS_EVENT, KEY_RELEASE_EVENT, Window,
    };
    use x11rb::protocol::xtest::ConnectionExt as _;
    use x11rb::rust_connection::RustConnection;

    use crate::formats::original::FileSet;
    use crate::session::controls::Key;
    use crate::store::files::MIB;
    use crate::store::map_files::Location;

    type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

    /// Changes the chart for the first time, the second, and so on.
    type Change<'a> = &'a dyn Fn(usize) -> Outcome<()>;

    const SAVES: usize = 20;
    const PATIENCE: Duration = Duration::from_secs(30);
    /// A row of pixels through each lane of the stage, in a window of 1280 by 720.
    const LANE_ROWS: [i16; 2] = [197, 280];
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
        println!(
            "From the start of a save, or from the key of an edit, to new pixels on the stage, {SAVES} times each:"
        );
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
            let save = |number: usize, draft: &Path| -> Outcome<()> {
                let with_circle = text.replace("[HitObjects]\n", &format!("[HitObjects]\n{CIRCLE}"));
                fs::write(draft, if number.is_multiple_of(2) { &with_circle } else { &text })?;
                Ok(fs::rename(draft, &map)?)
            };
            server.set_input_focus(InputFocus::PARENT, window, x11rb::CURRENT_TIME)?;
            let ways: [(&str, Change); 3] = [
                ("overwritten", &|number| save(number, &map)),
                ("renamed over", &|number| save(number, &map.with_extension("tmp"))),
                ("edited", &|number| {
                    press(&server, if number.is_multiple_of(2) { Key::A } else { Key::Delete })
                }),
            ];
            for (way, change) in ways {
                let mut times = measure(&server, window, change)?;
                times.sort();
                let [median, worst] = [times[SAVES / 2], times[SAVES - 1]].map(|time| time.as_millis());
                println!("  {name:<26}{way:<14}median {median:>3} ms, worst {worst:>3} ms");
            }
        }
        Ok(())
    }

    fn press(server: &RustConnection, key: Key) -> Outcome<()> {
        for event in [KEY_PRESS_EVENT, KEY_RELEASE_EVENT] {
            // X numbers a key 8 higher than Linux does.
            server.xtest_fake_input(event, key as u8 + 8, 0, x11rb::NONE, 0, 0, 0)?;
        }
        Ok(server.flush()?)
    }

    fn measure(server: &RustConnection, window: Window, change: Change) -> Outcome<Vec<Duration>> {
        let lanes = || -> Outcome<Vec<Vec<u8>>> {
            let row = |y| {
                Ok(server.get_image(ImageFormat::Z_PIXMAP, window, 0, y, STAGE_WIDTH, 1, !0)?.reply()?.data)
            };
            LANE_ROWS.into_iter().map(row).collect()
        };
        let time = |number: usize| {
            let before = lanes()?;
            // Uneven waits let the saves fall anywhere in a frame.
            sleep(Duration::from_millis(300 + 7 * number as u64));
            if lanes()? != before {
                return Err("the picture changes by itself".into());
            }
            let start = Instant::now();
            change(number)?;
            wait_for(|| Ok((lanes()? != before).then(|| start.elapsed())))
        };
        (0..SAVES).map(time).collect()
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
