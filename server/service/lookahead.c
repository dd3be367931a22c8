// Skims messages that are about to be served for the names in them. It checks nothing, and a
// wrong guess only costs the time that a right one would have saved.
#include "server/service/call.h"
#include "store/world/warmup.h"

#define MAX_SKIMMED_BYTES 1024

static bool names_ids(struct span key)
{
    return span_is(key, "actor") || span_is(key, "npc") || span_is(key, "place") ||
           span_is(key, "objects") || span_is(key, "target") || span_is(key, "witnesses");
}

static void skim(struct warmup *warmup, struct span params)
{
    struct cursor cursor = cursor_over(params);
    struct token map = cursor_take(&cursor);
    if (map.kind == TOKEN_ARRAY)
        map = cursor_take(&cursor);
    for (uint32_t pairs = map.kind == TOKEN_MAP ? map.size : 0; pairs > 0; pairs--) {
        struct token key = cursor_take(&cursor);
        bool wanted = token_is_string(&key) && names_ids(token_span(&key));
        for (uint64_t left = 1; left > 0; left--) {
            struct token token = cursor_take(&cursor);
            left += token_children(&token);
            if (wanted && token_is_string(&token))
                warmup_add(warmup, TERM_ID, text_from(token_span(&token)));
        }
    }
}

void service_warm_up(struct service *service, const struct session *session,
                     const struct message *messages, size_t count)
{
    const struct shelf *shelf = vault_find(service->vault, buffer_text(&session->world));
    if (!shelf)
        return;
    struct warmup warmup;
    warmup.world = shelf->world;
    warmup.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (messages[i].body.size <= MAX_SKIMMED_BYTES)
            skim(&warmup, messages[i].body);
    }
    warmup_run(&warmup);
}
