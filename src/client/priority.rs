//! Lets the threads for keys and sound run as soon as they wake, while others draw.
//!
//! Linux lets any thread choose the length of its turns on the processor. That leaves its share as it is, but
//! a thread with shorter turns interrupts one with longer. Windows has priorities, and cpal raises its sound
//! thread; macOS raises its own.

#![allow(unsafe_code, reason = "system calls that the standard library does not offer")]

/// For the calling thread and those that it starts. The higher priority is had where the user's limits allow.
pub(super) fn hasten_this_thread() {
    #[cfg(windows)]
    {
        use windows_sys::Win32::System::Threading::{
            GetCurrentThread, SetThreadPriority, THREAD_PRIORITY_HIGHEST,
        };
        // SAFETY: the handle names this thread.
        unsafe { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST) };
    }
    #[cfg(target_os = "linux")]
    {
        /// What sound servers take for themselves.
        const NICENESS: i32 = -11;
        const SHORT_TURN_NANOS: u64 = 200_000;

        // SAFETY: these take no pointer.
        unsafe {
            if libc::getpriority(libc::PRIO_PROCESS, 0) > NICENESS {
                libc::setpriority(libc::PRIO_PROCESS, 0, NICENESS);
            }
        }
        set_turn(0, SHORT_TURN_NANOS);
    }
}

/// Software GL fills every core, and would keep the X server and the sound server waiting.
pub(super) fn let_software_gl_be_interrupted() {
    #[cfg(target_os = "linux")]
    for thread in std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten() {
        const LONG_TURN_NANOS: u64 = 20_000_000;

        if std::fs::read(thread.path().join("comm")).is_ok_and(|name| name.starts_with(b"llvmpipe"))
            && let Ok(id) = thread.file_name().to_string_lossy().parse()
        {
            set_turn(id, LONG_TURN_NANOS);
        }
    }
}

/// Thread 0 is the calling one. Kernels before 6.12 ignore the wish.
#[cfg(target_os = "linux")]
fn set_turn(thread: libc::pid_t, nanos: u64) {
    // SAFETY: the only pointer is to `wish`, which is plain numbers, outlives the call and states its size.
    unsafe {
        if libc::sched_getscheduler(thread) == libc::SCHED_OTHER {
            let mut wish: libc::sched_attr = std::mem::zeroed();
            wish.size = size_of_val(&wish) as u32;
            wish.sched_nice = libc::getpriority(libc::PRIO_PROCESS, thread as libc::id_t);
            wish.sched_runtime = nanos;
            libc::syscall(libc::SYS_sched_setattr, thread, &raw const wish, 0);
        }
    }
}
