// The method table of methods.def, as C.
#pragma once

#include "proto/errors.h"
#include "proto/types.h"

#define PROTOCOL_VERSION 1

// clang-format off
#define ARG_NAMES(X) \
    X(about) X(actor) X(affinity) X(affords) X(after) X(ago) X(amends) X(approximate) \
    X(archetype) X(attr) X(attrs) X(bag) X(blame) X(client) X(data) X(dead) X(depth) X(end) \
    X(episode) X(extroversion) X(fatal) X(fingerprint) X(for) X(force) X(from) X(goals) X(group) \
    X(groups) X(heartbeat) X(id) X(importance) X(into) X(key) X(kind) X(latest_first) X(limit) X(listener) \
    X(looking_for) X(match) X(max_bytes) X(memory) X(mind) X(name) X(nearby) X(npc) X(npcs) \
    X(object) X(objects) X(of) X(other) X(overheard_by) X(overtake) X(part) X(past) \
    X(people_first) X(person) X(pinned) X(regard) \
    X(place) X(prestige) X(query) X(question) X(receipt) X(recent) X(replace) X(romance) \
    X(rules) X(salience) X(secret) X(seen_as) X(sentences) X(seq) X(states) X(strength) X(subject) X(sure) X(t) \
    X(target) X(task) X(text) X(thread) X(timeline) X(to) X(token) X(truth) X(unset) X(until) X(valence) \
    X(value) X(vector) X(via) X(when) X(why) X(with) X(witnesses) X(words) X(world)
// clang-format on

// Lower case, so that a handler spells an argument as the wire does: `args->value[ARG_seen_as]`.
enum arg_name {
#define X(name) ARG_##name,
    ARG_NAMES(X)
#undef X
    ARG_COUNT
};

extern const char *const arg_names[ARG_COUNT];

enum method_id {
#define METHOD(name, ...) METHOD_ID_##name,
#include "proto/methods.def"
#undef METHOD
    METHOD_COUNT
};

enum method_flag {
    METHOD_QUERY = 0,
    METHOD_WRITE = 1 << 0,      // journalled, and numbered with `seq`
    METHOD_GROWS = 1 << 1,      // refused at the memory cap
    METHOD_ADMIN = 1 << 2,      // needs the admin token, if there is one
    METHOD_OPEN = 1 << 3,       // needs no token
    METHOD_LARGE = 1 << 4,      // may be far larger than other messages, once it is authorised
    METHOD_FREES_DISK = 1 << 5, // accepted on a full disk
};

// A list of these ends with one whose name is NULL.
struct arg_spec {
    const char *name;
    uint8_t slot; // enum arg_name
    uint8_t type; // enum arg_type
    bool required;
    const char *meaning;
};

struct method {
    const char *name;
    enum method_id id;
    unsigned flags;
    const char *summary;
    const char *result;
    const struct arg_spec *args; // the required ones first
};

extern const struct method methods[METHOD_COUNT];

// What every write takes, and what every other method takes, besides its own arguments.
extern const struct arg_spec write_args[];
extern const struct arg_spec query_args[];

static inline const struct arg_spec *method_common_args(const struct method *method)
{
    return method->flags & METHOD_WRITE ? write_args : query_args;
}

// NULL, with an error that suggests the nearest name, if there is no such method.
const struct method *method_find(struct text name, struct rpc_error *error);
