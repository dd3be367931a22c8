// The system's headers for socket addresses.
#pragma once

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>

#include <afunix.h>

#undef gai_strerror // which gives wide text if the game defines UNICODE
#define gai_strerror gai_strerrorA
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>
#endif
