//! A private X display and sound server for one test.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, MapState, Window};
use x11rb::rust_connection::RustConnection;

use crate::support::{Finished, Sandbox};

/// Generous, because it only bounds how long a broken test hangs.
const PATIENCE: Duration = Duration::from_secs(90);
const MISSING: &str = "a test tool is missing; scripts/test installs them all";

/// Games run in real time, so they take turns.
static TURN: Mutex<()> = Mutex::new(());

/// Polls until `probe` gives a value.
#[track_caller]
pub fn wait_for<T>(what: &str, probe: impl FnMut() -> Option<T>) -> T {
    let Some(value) = poll(probe) else { panic!("gave up waiting for {what}") };
    value
}

fn poll<T>(mut probe: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(value) = probe() {
            return Some(value);
        }
        sleep(Duration::from_millis(5));
    }
    None
}

/// A child process that ends with its owner.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Asked to stop, a server removes its sockets and lock files.
        if matches!(self.0.try_wait(), Ok(None)) {
            let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
        }
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    sound_server: Option<Process>,
    /// For watching the window. Starting `xdotool` at every look would take a core from the game.
    pub x: RustConnection,
    _display_server: Process,
    display: String,
    pub sandbox: Sandbox,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn start() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]);
        let mut server = Process(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect(MISSING));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();

        let (display, sandbox) = (format!(":{}", number.trim()), Sandbox::new());
        sandbox.write("sound/alsa.conf", "pcm.!default { type pulse }\nctl.!default { type pulse }\n");
        let (x, _) = x11rb::connect(Some(&display)).expect("Xvfb has started");
        let mut desktop =
            Self { sound_server: None, x, _display_server: server, display, sandbox, _turn: turn };
        desktop.start_sound();
        desktop
    }

    /// Starts PulseAudio with a sink named `null`, which can be recorded from `null.monitor`.
    pub fn start_sound(&mut self) {
        let socket = self.sandbox.path("sound/socket");
        let _ = fs::remove_file(&socket);
        let script = format!(
            "load-module module-null-sink sink_name=null format=float32le rate=48000 norewinds=1\n\
             load-module module-native-protocol-unix auth-anonymous=1 socket={}\n",
            socket.display()
        );
        let mut pulse = self.tool("pulseaudio");
        pulse.arg("-nF").arg(self.sandbox.write("sound/start.pa", script));
        pulse.args(["--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes"]);
        self.sound_server = Some(Process(pulse.stderr(Stdio::null()).spawn().expect(MISSING)));
        let answers = || self.tool("pactl").arg("info").output().expect(MISSING).status.success();
        wait_for("the sound server", || answers().then_some(()));
    }

    pub fn stop_sound(&mut self) {
        self.sound_server = None;
    }

    /// Starts to record what is heard.
    pub fn listen(&self) -> Ear {
        let mut parec = self.tool("parec");
        parec.args([
            "-d",
            "null.monitor",
            "--format=s16le",
            "--rate=8000",
            "--channels=1",
            "--latency-msec=20",
        ]);
        Ear(Process(parec.stdout(Stdio::piped()).spawn().expect(MISSING)))
    }

    /// Another program, on this desktop.
    pub fn tool(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("HOME", self.sandbox.path("sound"));
        self.connect(command)
    }

    fn connect(&self, mut command: Command) -> Command {
        let folder = self.sandbox.path("sound");
        command.env("DISPLAY", &self.display).env("ALSA_CONFIG_PATH", folder.join("alsa.conf"));
        command.env("PULSE_SERVER", format!("unix:{}", folder.join("socket").display()));
        command.env("XDG_RUNTIME_DIR", &folder).env("XDG_CONFIG_HOME", &folder);
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command
    }

    /// The binary, on this desktop.
    pub fn command(&self, args: &[impl AsRef<OsStr>]) -> Command {
        self.connect(self.sandbox.command(args))
    }

    /// Runs a command that ends by itself.
    pub fn run(&self, args: &[impl AsRef<OsStr>]) -> Finished {
        self.spawn(args).finish()
    }

    /// Likewise, for one that may take so many seconds.
    pub fn run_for(&self, seconds: u64, args: &[impl AsRef<OsStr>]) -> Finished {
        let (mut game, start) = (self.spawn(args), Instant::now());
        while game.process.0.try_wait().unwrap().is_none()
            && start.elapsed() + PATIENCE < Duration::from_secs(seconds)
        {
            sleep(Duration::from_millis(50));
        }
        game.finish()
    }

    /// Starts the game, and gives its window the focus.
    pub fn launch(&self, args: &[impl AsRef<OsStr>]) -> Game {
        let mut game = self.spawn(args);
        let window = wait_for("the window", || {
            assert!(game.process.0.try_wait().unwrap().is_none(), "the game quit: {}", game.stderr());
            self.window()
        });
        self.xdotool(&["windowfocus", "--sync", &window]);
        game
    }

    fn spawn(&self, args: &[impl AsRef<OsStr>]) -> Game {
        wait_for("the last game's window to go", || self.window().is_none().then_some(()));
        let (stdout, stderr) = (self.sandbox.path("stdout"), self.sandbox.path("stderr"));
        let mut command = self.command(args);
        command.stdout(File::create(&stdout).unwrap()).stderr(File::create(&stderr).unwrap());
        Game { process: Process(command.spawn().unwrap()), stdout, stderr }
    }

    /// The game's window, as `xdotool` takes it.
    pub fn window(&self) -> Option<String> {
        self.find_window().map(|(window, _)| window.to_string())
    }

    /// It names the screen and its state.
    pub fn title(&self) -> Option<String> {
        self.find_window().map(|(_, title)| title)
    }

    fn find_window(&self) -> Option<(Window, String)> {
        let x = &self.x;
        let windows = x.query_tree(self.root()).unwrap().reply().unwrap().children;
        // A window may go at any moment, and then has no reply.
        windows.into_iter().find_map(|window| {
            let state = x.get_window_attributes(window).unwrap().reply().ok()?.map_state;
            let name = x.get_property(false, window, self.atom("_NET_WM_NAME"), AtomEnum::ANY, 0, 1024);
            let title = String::from_utf8(name.unwrap().reply().ok()?.value).ok()?;
            (state == MapState::VIEWABLE && title.starts_with("Beatlane")).then_some((window, title))
        })
    }

    pub fn root(&self) -> Window {
        self.x.setup().roots[0].root
    }

    pub fn atom(&self, name: &str) -> u32 {
        self.x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    /// Waits until the window's title holds `text`.
    #[track_caller]
    pub fn wait_for_title(&self, text: &str) -> String {
        let Some(title) = poll(|| self.title().filter(|title| title.contains(text))) else {
            let (title, stderr) = (self.title(), self.sandbox.read("stderr"));
            panic!("gave up waiting for a title with {text:?}; it is {title:?}\n{stderr}")
        };
        title
    }

    /// Does what a window manager does for a click on the window's cross.
    pub fn close_window(&self) {
        let (window, _) = self.find_window().expect("the window is open");
        let wish = [self.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let message = ClientMessageEvent::new(32, window, self.atom("WM_PROTOCOLS"), wish);
        self.x.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    pub fn key(&self, key: &str) {
        self.xdotool(&["key", key]);
    }

    pub fn xdotool(&self, args: &[&str]) -> String {
        Finished::from(self.tool("xdotool").args(args).output().expect(MISSING)).stdout
    }
}

/// Follows what the sound server plays. It hears everything in order, however late it is asked.
pub struct Ear(Process);

impl Ear {
    const BLOCK_MS: u32 = 20;

    /// Waits until sound has been heard for so long in all.
    #[track_caller]
    pub fn wait_for_sound(&mut self, ms: u32) {
        let mut heard = 0;
        wait_for("sound", || {
            heard += if self.is_next_block_silent() { 0 } else { Self::BLOCK_MS };
            (heard >= ms).then_some(())
        });
    }

    /// Waits for an unbroken silence of this length, and gives how much was heard before it.
    #[track_caller]
    pub fn wait_for_silence(&mut self, ms: u32) -> u32 {
        let (mut heard, mut all) = (0, 0);
        wait_for("silence", || {
            all += Self::BLOCK_MS;
            heard = if self.is_next_block_silent() { heard + Self::BLOCK_MS } else { 0 };
            (heard >= ms).then_some(all - heard)
        })
    }

    fn is_next_block_silent(&mut self) -> bool {
        // Eight samples a millisecond, of two bytes each.
        let mut block = [0; 16 * Self::BLOCK_MS as usize];
        self.0.0.stdout.as_mut().unwrap().read_exact(&mut block).unwrap();
        block.iter().all(|&byte| byte == 0)
    }
}

/// The running game.
pub struct Game {
    pub process: Process,
    stdout: PathBuf,
    stderr: PathBuf,
}

impl Game {
    /// What it has printed on standard error so far.
    pub fn stderr(&self) -> String {
        fs::read_to_string(&self.stderr).unwrap()
    }

    /// Waits until it quits by itself.
    pub fn finish(mut self) -> Finished {
        let status = wait_for("the game to quit", || self.process.0.try_wait().unwrap());
        Finished {
            code: status.code(),
            stdout: fs::read_to_string(&self.stdout).unwrap(),
            stderr: self.stderr(),
        }
    }
}
