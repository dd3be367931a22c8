#include "store/disk/log_file.h"

#include <endian.h>
#include <fcntl.h>
#include <unistd.h>

// From "The Write-Ahead Log" in SQLite's description of its file format.
struct log_header {
    uint32_t magic, version, page_size, restarts;
    uint64_t salt, checksum;
};

struct frame_header {
    uint32_t page, pages_after_commit;
    uint64_t salt, checksum;
};

struct log_file {
    int file;
    struct log_header header;
};

// SQLite's locks are on other files, so closing this one drops none.
static struct log_file open_log(const struct folder *folder, int flags)
{
    struct log_file log = {open(folder_database_path(folder, "-wal").text, flags | O_CLOEXEC)};
    if (pread(log.file, &log.header, sizeof log.header, 0) != sizeof log.header)
        log.header = (struct log_header){0};
    return log;
}

static void close_log(const struct log_file *log)
{
    if (log->file >= 0)
        close(log->file);
}

static off_t size_with(const struct log_file *log, int64_t frames)
{
    off_t frame_size = (off_t)sizeof(struct frame_header) + be32toh(log->header.page_size);
    return (off_t)sizeof log->header + frames * frame_size;
}

static bool has_frames(const struct log_file *log, int64_t count)
{
    struct frame_header last;
    return pread(log->file, &last, sizeof last, size_with(log, count - 1)) == sizeof last &&
           last.salt == log->header.salt;
}

uint64_t log_file_salt(const struct folder *folder)
{
    struct log_file log = open_log(folder, O_RDONLY);
    close_log(&log);
    return log.header.salt;
}

bool log_file_has_frames(const struct folder *folder, int64_t count)
{
    struct log_file log = open_log(folder, O_RDONLY);
    bool has = has_frames(&log, count);
    close_log(&log);
    return has;
}

bool log_file_cut_tail(const struct folder *folder, struct fault *fault)
{
    struct log_file log = open_log(folder, O_RDWR);
    int64_t frames = 0;
    while (has_frames(&log, frames + 1))
        frames++;
    off_t size = size_with(&log, frames);
    // A read that failed must not be taken for the end of the log.
    struct frame_header next;
    ssize_t got = pread(log.file, &next, sizeof next, size);
    bool is_end = got >= 0 && (got < (ssize_t)sizeof next || next.salt != log.header.salt);
    bool done = (is_end && (got == 0 || (log.header.salt && ftruncate(log.file, size) == 0)) &&
                 fsync(log.file) == 0) ||
                file_fault("shorten", folder_database_path(folder, "-wal").text, fault);
    close_log(&log);
    return done;
}
