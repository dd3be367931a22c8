#include "tests/support/system.h"

#include "proto/address.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

void give_up(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: failed: %s (errno: %s)\n", file, line, condition, strerror(errno));
    abort();
}

struct path path_of(const char *format, ...)
{
    struct path path;
    va_list values;
    va_start(values, format);
    int size = vsnprintf(path.text, sizeof path.text, format, values);
    va_end(values);
    REQUIRE(size < (int)sizeof path.text);
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static struct path scratch_root;

__attribute__((destructor)) static void remove_scratch(void)
{
    if (scratch_root.text[0])
        remove_tree(scratch_root.text);
}

struct path scratch_folder(void)
{
    static int count;
    if (!scratch_root.text[0]) {
        const char *temporary = getenv("TMPDIR");
        scratch_root = path_of("%s/hearsay-XXXXXX", temporary ? temporary : "/tmp");
        REQUIRE(mkdtemp(scratch_root.text));
    }
    struct path folder = path_of("%s/%d", scratch_root.text, count++);
    REQUIRE(mkdir(folder.text, 0700) == 0);
    return folder;
}

char *read_file(const char *path, size_t *size)
{
    char *contents;
    size_t total;
    FILE *memory = open_memstream(&contents, &total);
    FILE *file = fopen(path, "rb");
    REQUIRE(memory && file);
    char chunk[4096];
    for (size_t got; (got = fread(chunk, 1, sizeof chunk, file)) > 0;)
        fwrite(chunk, 1, got, memory);
    fclose(file);
    fclose(memory);
    if (size)
        *size = total;
    return contents;
}

void write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(bytes, 1, size, file) == size);
    REQUIRE(fclose(file) == 0);
}

int64_t file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : -1;
}

pid_t process_start(const char *const *argv, const char *log)
{
    int output = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    REQUIRE(output >= 0);
    pid_t pid = fork();
    REQUIRE(pid >= 0);
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        execvp(argv[0], (char *const *)argv);
        perror(argv[0]);
        _exit(127);
    }
    close(output);
    return pid;
}

int process_stop(pid_t pid, int signal)
{
    int status;
    REQUIRE(pid > 0 && kill(pid, signal) == 0 && waitpid(pid, &status, 0) == pid);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int64_t process_bytes(pid_t pid, const char *field)
{
    char *status = read_file(path_of("/proc/%d/status", pid).text, NULL);
    const char *line = strstr(status, field);
    REQUIRE(line);
    int64_t kilobytes = strtoll(line + strlen(field) + 1, NULL, 10);
    free(status);
    return kilobytes * 1024;
}

static double seconds_on(clockid_t clock)
{
    struct timespec time;
    REQUIRE(clock_gettime(clock, &time) == 0);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double process_cpu_seconds(pid_t pid)
{
    clockid_t clock;
    REQUIRE(clock_getcpuclockid(pid, &clock) == 0);
    return seconds_on(clock);
}

double now_seconds(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

void sleep_ms(int64_t milliseconds)
{
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

int connect_to(const char *address)
{
    struct address found[ADDRESS_MAX_RESULTS];
    struct rpc_error error;
    REQUIRE(address_resolve(address, found, &error) > 0 && address_is_local(found));
    int descriptor = socket(found->socket.ss_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    REQUIRE(descriptor >= 0);
    if (connect(descriptor, (struct sockaddr *)&found->socket, found->size) != 0) {
        close(descriptor);
        return -1;
    }
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return descriptor;
}

bool send_all(int socket, const void *bytes, size_t size)
{
    for (ssize_t sent; size > 0; size -= (size_t)sent) {
        sent = send(socket, bytes, size, MSG_NOSIGNAL);
        if (sent < 0)
            return false;
        bytes = (const char *)bytes + sent;
    }
    return true;
}
