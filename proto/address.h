// The addresses that the daemon listens on and clients connect to: HOST:PORT or unix:PATH.
#pragma once

#include "proto/errors.h"
#include "proto/sockets.h"

#define ADDRESS_DEFAULT "127.0.0.1:7433"
#define ADDRESS_MAX_RESULTS 4

struct address {
    struct sockaddr_storage socket;
    socklen_t size;
};

// Returns how many addresses `text` stands for, or 0 with an error. A host name may block on DNS.
size_t address_resolve(const char *text, struct address results[ADDRESS_MAX_RESULTS],
                       struct rpc_error *error);

// Whether only this machine can reach it: loopback, or a Unix socket.
bool address_is_local(const struct address *address);

// Writes it in the form that address_resolve reads.
void address_spell(const struct address *address, char *text, size_t size);
