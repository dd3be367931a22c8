#include "client/lib/platform.h"

#ifndef _WIN32
typedef int SOCKET;
#endif

static void turn_on(int socket, int level, int option)
{
    int on = 1;
    setsockopt((SOCKET)socket, level, option, (const char *)&on, sizeof on);
}

int platform_connect_cause(int socket)
{
    int cause;
    socklen_t size = sizeof cause;
    bool known = getsockopt((SOCKET)socket, SOL_SOCKET, SO_ERROR, (char *)&cause, &size) == 0;
    return known ? cause : platform_last_cause();
}

#ifdef _WIN32

#include <bcrypt.h>
#include <process.h>

// Winsock would take all of a large message at once, and so hide the daemon's progress.
#define MAX_TRANSFER_BYTES (64 << 10)

int platform_last_cause(void)
{
    return WSAGetLastError();
}

bool platform_is_passing(int cause)
{
    return cause == WSAEWOULDBLOCK || cause == WSAEINTR;
}

// In UTF-8, whatever the user's language and code page.
const char *platform_describe(int cause, struct cause_words *words)
{
    wchar_t wide[sizeof words->text];
    DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS;
    DWORD count = FormatMessageW(flags, NULL, (DWORD)cause, 0, wide, sizeof words->text, NULL);
    while (count > 0 && wcschr(L". \r\n", wide[count - 1]))
        count--;
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, (int)count, words->text,
                                   sizeof words->text - 1, NULL, NULL);
    words->text[size] = '\0';
    if (size == 0)
        snprintf(words->text, sizeof words->text, "Windows error %d", cause);
    return words->text;
}

int64_t platform_now_ms(void)
{
    return (int64_t)GetTickCount64();
}

void platform_sleep(int ms)
{
    Sleep((DWORD)ms);
}

bool platform_random(void *bytes, size_t size)
{
    return BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) >= 0;
}

long platform_add(platform_counter *counter, long amount)
{
    return InterlockedExchangeAdd(counter, amount) + amount;
}

static void run_job(void *job)
{
    ((struct platform_job *)job)->run(job);
}

bool platform_start_thread(struct platform_job *job)
{
    return _beginthread(run_job, 0, job) != (uintptr_t)-1;
}

// It is never undone, as a look-up may outlast its connection. A failure shows in the next call.
void platform_start_network(void)
{
    WSADATA version;
    WSAStartup(MAKEWORD(2, 2), &version);
}

static int open_socket(int family)
{
    DWORD flags = WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT;
    return (int)WSASocketW(family, SOCK_STREAM, 0, NULL, 0, flags);
}

static bool begin_connecting(int socket, const struct address *address)
{
    u_long on = 1;
    return ioctlsocket((SOCKET)socket, (long)FIONBIO, &on) == 0 &&
           (connect((SOCKET)socket, (const struct sockaddr *)&address->socket, address->size) ==
                0 ||
            WSAGetLastError() == WSAEWOULDBLOCK);
}

// Before Windows 10 2004, WSAPoll does not report a connection that was refused.
enum socket_state platform_wait(int socket, bool to_write, int wait_ms)
{
    SOCKET handle = (SOCKET)socket;
    fd_set readable = {1, {handle}}, writable = {to_write, {handle}}, broken = {1, {handle}};
    struct timeval limit = {wait_ms / 1000, wait_ms % 1000 * 1000};
    int ready = select(0, &readable, &writable, &broken, wait_ms < 0 ? NULL : &limit);
    if (ready <= 0)
        return ready == 0 ? SOCKET_SILENT : SOCKET_WAIT_FAILED;
    return readable.fd_count || broken.fd_count ? SOCKET_READABLE : SOCKET_WRITABLE;
}

static int capped(size_t size)
{
    return size < MAX_TRANSFER_BYTES ? (int)size : MAX_TRANSFER_BYTES;
}

ptrdiff_t platform_receive(int socket, char *bytes, size_t size)
{
    return recv((SOCKET)socket, bytes, capped(size), 0);
}

ptrdiff_t platform_send(int socket, const char *bytes, size_t size)
{
    return send((SOCKET)socket, bytes, capped(size), 0);
}

bool platform_end_sending(int socket)
{
    return shutdown((SOCKET)socket, SD_SEND) == 0;
}

void platform_close(int socket)
{
    closesocket((SOCKET)socket);
}

#else

#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#ifndef MSG_NOSIGNAL // where it is missing, SO_NOSIGPIPE does its job
#define MSG_NOSIGNAL 0
#endif

int platform_last_cause(void)
{
    return errno;
}

bool platform_is_passing(int cause)
{
    return cause == EAGAIN || cause == EINTR;
}

const char *platform_describe(int cause, struct cause_words *words)
{
    snprintf(words->text, sizeof words->text, "%s", strerror(cause));
    return words->text;
}

int64_t platform_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void platform_sleep(int ms)
{
    poll(NULL, 0, ms);
}

bool platform_random(void *bytes, size_t size)
{
    int source = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return false;
    bool got = read(source, bytes, size) == (ssize_t)size;
    close(source);
    return got;
}

long platform_add(platform_counter *counter, long amount)
{
    return atomic_fetch_add(counter, amount) + amount;
}

static void *run_job(void *job)
{
    ((struct platform_job *)job)->run(job);
    return NULL;
}

bool platform_start_thread(struct platform_job *job)
{
    // The game's signals are not for this thread.
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, run_job, job) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started)
        pthread_detach(thread);
    return started;
}

void platform_start_network(void)
{
}

static int open_socket(int family)
{
    return socket(family, SOCK_STREAM, 0);
}

static bool begin_connecting(int socket, const struct address *address)
{
#ifdef SO_NOSIGPIPE
    turn_on(socket, SOL_SOCKET, SO_NOSIGPIPE);
#endif
    return fcntl(socket, F_SETFD, FD_CLOEXEC) == 0 && fcntl(socket, F_SETFL, O_NONBLOCK) == 0 &&
           (connect(socket, (const struct sockaddr *)&address->socket, address->size) == 0 ||
            errno == EINPROGRESS || errno == EINTR);
}

enum socket_state platform_wait(int socket, bool to_write, int wait_ms)
{
    struct pollfd watch = {socket, (short)(POLLIN | (to_write ? POLLOUT : 0)), 0};
    int ready = poll(&watch, 1, wait_ms);
    if (ready <= 0)
        return ready == 0 ? SOCKET_SILENT : SOCKET_WAIT_FAILED;
    return watch.revents & ~POLLOUT ? SOCKET_READABLE : SOCKET_WRITABLE;
}

ptrdiff_t platform_receive(int socket, char *bytes, size_t size)
{
    return recv(socket, bytes, size, 0);
}

ptrdiff_t platform_send(int socket, const char *bytes, size_t size)
{
    return send(socket, bytes, size, MSG_NOSIGNAL);
}

bool platform_end_sending(int socket)
{
    return shutdown(socket, SHUT_WR) == 0;
}

void platform_close(int socket)
{
    close(socket);
}

#endif

int platform_connect(const struct address *address, int *cause)
{
    int socket = open_socket(address->socket.ss_family);
    // Windows refuses the option while a socket is connecting.
    if (socket >= 0 && address->socket.ss_family != AF_UNIX)
        turn_on(socket, IPPROTO_TCP, TCP_NODELAY);
    if (socket >= 0 && begin_connecting(socket, address))
        return socket;
    *cause = platform_last_cause();
    if (socket >= 0)
        platform_close(socket);
    return -1;
}
