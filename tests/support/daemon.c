#include "tests/support/daemon.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#define START_SECONDS 120

void daemon_prepare(struct daemon *daemon)
{
    if (daemon->folder.text[0])
        return;
    daemon->folder = scratch_folder();
    daemon->data = path_of("%s/data", daemon->folder.text);
    daemon->log = path_of("%s/log", daemon->folder.text);
    daemon->unix_socket = path_of("unix:%s/socket", daemon->folder.text);
}

void daemon_launch(struct daemon *daemon)
{
    daemon_prepare(daemon);
    const char *sanitized = getenv("SANITIZED_DAEMONS"); // a folder of other builds
    struct path program = path_of("%s/%s", sanitized ? sanitized : BIN_DIR,
                                  daemon->program ? daemon->program : "hearsayd");
    const char *argv[9 + DAEMON_MAX_FLAGS] = {
        program.text,  "--data",   daemon->data.text,        "--listen",
        "127.0.0.1:0", "--listen", daemon->unix_socket.text, "--http=off",
    };
    memcpy(argv + 8, daemon->flags, sizeof daemon->flags);
    daemon->pid = process_start(argv, daemon->log.text);
}

bool daemon_logged(const struct daemon *daemon, const char *text)
{
    char *log = read_file(daemon->log.text, NULL);
    bool found = strstr(log, text) != NULL;
    free(log);
    return found;
}

int daemon_try_start(struct daemon *daemon)
{
    daemon_launch(daemon);
    for (double began = now_seconds(); !daemon_logged(daemon, "info: ready\n"); sleep_ms(2)) {
        int status;
        if (waitpid(daemon->pid, &status, WNOHANG) == daemon->pid)
            return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        REQUIRE(now_seconds() - began < START_SECONDS);
    }
    char *log = read_file(daemon->log.text, NULL);
    const char *address = strstr(log, "listening on 127.0.0.1:");
    REQUIRE(address);
    address += strlen("listening on ");
    daemon->tcp = path_of("%.*s", (int)strcspn(address, "\n"), address);
    free(log);
    return -1;
}

static void require_status(const struct daemon *daemon, int status, int expected)
{
    if (status == expected)
        return;
    char *log = read_file(daemon->log.text, NULL);
    fprintf(stderr, "hearsayd gave status %d, not %d. Its log:\n%s", status, expected, log);
    abort();
}

void daemon_start(struct daemon *daemon)
{
    require_status(daemon, daemon_try_start(daemon), -1);
}

void daemon_stop(struct daemon *daemon)
{
    require_status(daemon, process_stop(daemon->pid, SIGTERM), 0);
}

void daemon_kill(struct daemon *daemon)
{
    require_status(daemon, process_stop(daemon->pid, SIGKILL), 128 + SIGKILL);
}
