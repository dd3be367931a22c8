// One call of a method, as its handler sees it.
#pragma once

#include "server/service/service.h"
#include "store/store.h"

enum outcome {
    OUTCOME_ANSWERED, // with `result`
    OUTCOME_REFUSED,  // with `error`
    OUTCOME_WAIT,     // nothing has happened; try again after the world or the disk has moved on
    OUTCOME_WORKING,  // a job has more to do; a handler has made one
};

// What it takes to answer, kept apart from the message because a job outlives that.
struct envelope {
    const struct method *method;
    uint8_t id_size; // 0 for a notification
    char id[MESSAGE_ID_MAX];
};

struct call {
    struct service *service;
    struct session *session;
    struct envelope envelope;
    const struct args *args;     // NULL in a job
    const term_id *guesses;      // one for each argument
    struct stored_world *stored; // NULL in a job, and in a query of a world that has had no write
    struct world *world;
    struct pack_map result;
    size_t reply_offset;
    struct rpc_error *error;

    // Of a write.
    term_id client; // 0 if it is not numbered
    bool submitted;
    int64_t known_clock;       // see progress.h
    struct feed feed;          // the handler may set `noticed` and `said`, which are given the call
    struct pack_list reported; // for them to add to
};

// A page stops early, and gives a `next`, once its answer is this large.
#define CALL_PAGE_BYTES ((size_t)4 << 20)
#define CALL_DEFAULT_PAGE_SIZE 100
// Wording a deed takes several times as long as listing it.
#define CALL_MOST_IN_WORDS 500

// Has no data if the argument was left out.
static inline struct text call_text(const struct call *call, enum arg_name name)
{
    return args_text(call->args, name);
}

// The argument as a term that lasts until the call ends, or 0 if it was left out.
static inline term_id call_term(struct call *call, enum arg_name name, enum term_kind kind)
{
    return call->args->given[name]
               ? terms_borrow_guessed(&call->world->terms, kind, call_text(call, name),
                                      call->guesses[name])
               : 0;
}

// The same for a list, and zeroed room for `count` things of the handler's own.
term_id *call_terms(struct call *call, enum arg_name name, enum term_kind kind, uint32_t *count);
void *call_array(struct call *call, size_t count, size_t item_size);

// Gives back what the calls above took.
void call_release(struct call *call);

// The argument if it was given, else the connection's.
struct text call_world_name(const struct call *call);
struct text call_client_name(const struct call *call);

// Adds `t`, `client` and `seq` to the write, and gives it to the world.
enum outcome call_submit(struct call *call, struct write *write);

// Moves the clock to `t` ahead of a write that cannot be made before then. Unless that is refused,
// the call waits, and has not used its `seq`.
enum outcome call_advance_first(struct call *call);

enum outcome call_refuse_for(struct call *call, const struct fault *fault);
enum outcome call_refuse_for_storage(struct call *call);

// Whether it is an entity, or a place or an object that some write has named.
bool call_knows_id(struct call *call, term_id id);

// The id that an argument gives, if the world knows it. `*id` is 0 if it was left out.
enum outcome call_find_id(struct call *call, enum arg_name name, term_id *id);

// An id that is only an object or a place gives `stand_in`, with no memories.
const struct entity *call_visit(struct call *call, term_id id, struct entity *stand_in);

// Both of those, and then an answer about the entity.
enum outcome call_about(struct call *call, enum arg_name name,
                        enum outcome (*answer)(struct call *call, const struct entity *entity));

// Most writes are streamed, and nobody reads their result.
static inline bool call_wants_result(const struct call *call)
{
    return call->envelope.id_size > 0;
}

// A job has no arguments, and so never does.
static inline bool call_wants_truth(const struct call *call)
{
    return call->args && args_flag(call->args, ARG_truth);
}

static inline size_t call_limit(const struct call *call, int64_t by_default)
{
    int64_t limit = args_integer(call->args, ARG_limit, by_default);
    return (size_t)(args_flag(call->args, ARG_words) ? min_i64(limit, CALL_MOST_IN_WORDS) : limit);
}

static inline size_t call_page_size(const struct call *call)
{
    return call_limit(call, CALL_DEFAULT_PAGE_SIZE);
}

static inline bool call_page_is_full(const struct call *call)
{
    return pack_bytes(call->result.pack).size - call->reply_offset >= CALL_PAGE_BYTES;
}
