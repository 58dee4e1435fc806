//! Readies the heap for a large event, which would otherwise spend half its time on page faults.

/// Makes the next allocations, up to 30 MiB in all, come from huge pages.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn use_huge_pages() {
    const HUGE_PAGE: usize = 2 << 20;
    /// The largest block that glibc can be told to take from the heap and not map apart.
    const MAX_BLOCK: libc::c_int = 32 << 20;
    const ROOM: usize = MAX_BLOCK as usize - HUGE_PAGE;
    // SAFETY: these only tune the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, MAX_BLOCK);
        libc::mallopt(libc::M_TRIM_THRESHOLD, libc::c_int::MAX);
    }
    let mut room = Vec::<u8>::with_capacity(ROOM);
    let gap = room.as_ptr().align_offset(HUGE_PAGE);
    // SAFETY: the range lies within `room`, and the advice changes no contents.
    unsafe { libc::madvise(room.as_mut_ptr().add(gap).cast(), ROOM - gap, libc::MADV_HUGEPAGE) };
    // What lies before the first huge page stays taken, and the rest goes back to the allocator.
    room.shrink_to(gap);
    std::hint::black_box(room.leak());
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn use_huge_pages() {}
