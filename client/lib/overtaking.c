#include "client/lib/overtaking.h"

enum call_role overtaking_role_of(const char *method, bool is_write)
{
    static const struct {
        const char *method;
        enum call_role role;
    } roles[] = {
        {"advance", CALL_FREES_MEMORY},
        {"configure", CALL_FREES_MEMORY},
        {"retire", CALL_FREES_MEMORY},
        {"unsave", CALL_UNSAVE},
        {"drop", CALL_DROP},
        {"save", CALL_USES_SAVE},
        {"load", CALL_USES_SAVE},
        {"backup", CALL_COPIES},
        {"export", CALL_COPIES},
        {"sync", CALL_IN_TURN},
        {"checkpoint", CALL_IN_TURN},
        {"digest", CALL_IN_TURN},
    };
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++) {
        if (method[0] == roles[i].method[0] && strcmp(method, roles[i].method) == 0)
            return roles[i].role;
    }
    return is_write ? CALL_IN_TURN : CALL_QUERY;
}

bool overtaking_follows(const struct hearsay_error *trouble)
{
    return strcmp(trouble->code, "overloaded") == 0 ||
           (strcmp(trouble->code, "storage_failed") == 0 && strcmp(trouble->field, "id") != 0);
}

bool overtaking_helps(enum call_role role, const struct hearsay_error *trouble)
{
    if (role == CALL_FREES_MEMORY) // the limit on worlds names its field
        return strcmp(trouble->code, "overloaded") == 0 && strcmp(trouble->field, "world") != 0;
    return (role == CALL_QUERY || role == CALL_UNSAVE || role == CALL_DROP) &&
           overtaking_follows(trouble);
}

struct overtaking overtaking_begin(const struct hearsay_error *trouble)
{
    return (struct overtaking){true, overtaking_helps(CALL_FREES_MEMORY, trouble), true};
}

static struct text save_name(const struct outbox_entry *entry)
{
    struct cursor cursor = cursor_over(cursor_lookup(outbox_entry_args(entry), "name"));
    struct token name = cursor_take(&cursor);
    return token_is_string(&name) ? token_text(&name) : text_of("");
}

static bool is_save_needed(const struct outbox_entry *unsave)
{
    for (const struct outbox_entry *each = unsave->previous; each; each = each->previous) {
        if (each->role == CALL_USES_SAVE && text_equal(save_name(each), save_name(unsave)))
            return true;
    }
    return false;
}

// Nothing may change what a waiting call is to keep, or land on the timeline before its own.
static bool may_go(struct overtaking *walk, const struct outbox_entry *entry)
{
    switch (entry->role) {
    case CALL_QUERY:
        return true;
    case CALL_FREES_MEMORY:
        return walk->frees_memory;
    case CALL_UNSAVE:
        return walk->frees_disk && !is_save_needed(entry);
    case CALL_DROP: {
        bool goes = walk->frees_disk && !(entry->opens_timeline && walk->passed_load);
        if (entry->opens_timeline)
            walk->frees_memory = walk->frees_disk = false;
        return goes;
    }
    case CALL_USES_SAVE:
        walk->frees_memory = false;
        walk->passed_load |= entry->opens_timeline;
        return false;
    case CALL_COPIES:
        walk->frees_memory = walk->frees_disk = false;
        return false;
    default:
        return false;
    }
}

struct outbox_entry *overtaking_next(struct overtaking *walk, struct outbox *outbox)
{
    for (struct outbox_entry *entry; walk->is_open && (entry = outbox_walk(outbox));) {
        if (may_go(walk, entry))
            return entry;
    }
    return NULL;
}

void overtaking_pack(struct pack *out, const struct outbox_entry *entry)
{
    if (!entry->seq) {
        pack_raw(out, (struct text){entry->call, entry->size});
        return;
    }
    pack_text(out, outbox_entry_method(entry));
    pack_array(out, 1);
    struct cursor pairs = cursor_over(outbox_entry_args(entry));
    msgpack_pack_map(&out->packer, cursor_take(&pairs).size + 1);
    pack_string(out, "overtake");
    pack_bool(out, true);
    pack_raw(out, (struct text){(const char *)pairs.at, (size_t)(pairs.end - pairs.at)});
}
