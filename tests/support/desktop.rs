//! A private X display and sound server for one test.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::support::{Finished, Sandbox};

/// Generous, because it only bounds how long a broken test hangs.
const PATIENCE: Duration = Duration::from_secs(90);
const MISSING: &str = "a test tool is missing; scripts/test installs them all";

/// Games run in real time, so they take turns.
static TURN: Mutex<()> = Mutex::new(());

/// Polls until `probe` gives a value.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = probe() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        sleep(Duration::from_millis(5));
    }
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
        let mut desktop = Self { sound_server: None, _display_server: server, display, sandbox, _turn: turn };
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
        let (stdout, stderr) = (self.sandbox.path("stdout"), self.sandbox.path("stderr"));
        let mut command = self.command(args);
        command.stdout(File::create(&stdout).unwrap()).stderr(File::create(&stderr).unwrap());
        Game { process: Process(command.spawn().unwrap()), stdout, stderr }
    }

    pub fn window(&self) -> Option<String> {
        self.xdotool(&["search", "--onlyvisible", "--name", "Beatlane"]).lines().next().map(String::from)
    }

    /// Waits until the window's title, which names the screen and its state, holds `text`.
    #[track_caller]
    pub fn wait_for_title(&self, text: &str) -> String {
        let title = || self.xdotool(&["search", "--onlyvisible", "--name", "Beatlane", "getwindowname"]);
        wait_for(&format!("a title with {text:?}"), || Some(title()).filter(|title| title.contains(text)))
    }

    pub fn key(&self, key: &str) {
        self.xdotool(&["key", key]);
    }

    pub fn xdotool(&self, args: &[&str]) -> String {
        Finished::from(self.tool("xdotool").args(args).output().expect(MISSING)).stdout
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
