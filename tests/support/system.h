// Processes, files and time, for tests and benchmarks. Whatever fails here ends the program.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#define REQUIRE(condition) ((condition) ? (void)0 : give_up(#condition, __FILE__, __LINE__))
_Noreturn void give_up(const char *condition, const char *file, int line);

struct path {
    char text[512];
};

__attribute__((format(printf, 1, 2))) struct path path_of(const char *format, ...);

// A new folder, which is removed when the program exits.
struct path scratch_folder(void);
void remove_tree(const char *path);

// The caller frees it. NUL-terminated; `size` may be NULL.
char *read_file(const char *path, size_t *size);
void write_file(const char *path, const void *bytes, size_t size);
int64_t file_size(const char *path); // -1 if there is none

// Both of its outputs go to `log`. It is killed if this program dies first.
pid_t process_start(const char *const *argv, const char *log);

// Signal 0 only waits. Gives the exit status, or 128 plus the signal that ended it.
int process_stop(pid_t pid, int signal);

// A figure in kB from the process's status, such as VmRSS or VmHWM, in bytes.
int64_t process_bytes(pid_t pid, const char *field);
double process_cpu_seconds(pid_t pid); // of every thread

double now_seconds(void);
void sleep_ms(int64_t milliseconds);

// A blocking socket, or -1.
int connect_to(const char *address);

// False if the other side has gone.
bool send_all(int socket, const void *bytes, size_t size);
