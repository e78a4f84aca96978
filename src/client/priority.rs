//! Lets the threads for keys and sound run as soon as they wake, while others draw.

/// For the calling thread and those that it starts. Linux lets anyone ask for short turns on the processor,
/// which come sooner; the higher priority is had only where the user's limits allow it.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "system calls that the standard library does not offer")]
pub(super) fn hasten_this_thread() {
    /// What sound servers take for themselves.
    const NICENESS: i32 = -11;
    const TURN_NANOS: u64 = 200_000;

    // SAFETY: these take no pointer but to `wish`, which is plain numbers, outlives the call and states its size.
    unsafe {
        if libc::getpriority(libc::PRIO_PROCESS, 0) > NICENESS {
            libc::setpriority(libc::PRIO_PROCESS, 0, NICENESS);
        }
        if libc::sched_getscheduler(0) == libc::SCHED_OTHER {
            let mut wish: libc::sched_attr = std::mem::zeroed();
            wish.size = size_of_val(&wish) as u32;
            (wish.sched_nice, wish.sched_runtime) = (libc::getpriority(libc::PRIO_PROCESS, 0), TURN_NANOS);
            libc::syscall(libc::SYS_sched_setattr, 0, &raw const wish, 0);
        }
    }
}

/// Elsewhere the system raises its own sound threads.
#[cfg(not(target_os = "linux"))]
pub(super) fn hasten_this_thread() {}
