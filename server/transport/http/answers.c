#include "server/transport/http/answers.h"

#include "proto/frame.h"
#include "server/transport/http/json_text.h"

#include <stdlib.h>

static void add_text(struct buffer *out, const char *text)
{
    buffer_add(out, text_of(text));
}

static enum rpc_code code_of(struct text error)
{
    struct cursor cursor = cursor_over(cursor_lookup(error, "code"));
    struct token name = cursor_take(&cursor);
    enum rpc_code code = RPC_OK + 1;
    while (code + 1 < RPC_CODE_COUNT && !text_is(token_text(&name), rpc_code_name(code)))
        code++;
    return code;
}

static void attach(struct buffer *out, const char *before, struct buffer *json, const char *after)
{
    if (json->size == 0)
        return;
    add_text(out, before);
    buffer_add(out, buffer_text(json));
    add_text(out, after);
    buffer_close(json);
}

static void add_answer(struct answers *answers, const struct message *answer)
{
    struct buffer *out = &answers->output;
    struct cursor error = cursor_over(answer->error);
    bool refused = cursor_take(&error).kind != TOKEN_NIL;
    if (!answers->is_batch && !refused) {
        json_text_add(out, answer->body);
        return;
    }
    if (!answers->is_batch)
        answers->code = code_of(answer->error);
    if (answers->count++ > 0)
        add_text(out, ",");
    add_text(out, refused ? "{\"error\":" : "{\"result\":");
    json_text_add(out, refused ? answer->error : answer->body);
    attach(out, ",\"learned\":[", &answers->learned, "]");
    attach(out, ",\"unsubscribed\":", &answers->unsubscribed, "");
    add_text(out, "}");
}

// Every call is a request, so an `error` notification can only be the end of the subscriptions.
static void keep_notification(struct answers *answers, const struct message *notification)
{
    bool is_event = text_is(notification->method, "learned");
    struct buffer *kept = is_event ? &answers->learned : &answers->unsubscribed;
    struct cursor params = cursor_over(notification->body);
    cursor_take(&params);
    if (is_event && kept->size > 0)
        add_text(kept, ",");
    if (is_event || kept->size == 0)
        json_text_add(kept, cursor_skip(&params));
}

struct sorted_message {
    struct text id, whole;
};

static int by_id(const void *first, const void *second)
{
    const struct sorted_message *a = first;
    const struct sorted_message *b = second;
    int order = text_compare(a->id, b->id);
    return order ? order : ORDER(a->whole.data, b->whole.data);
}

void answers_sort(struct pack *messages)
{
    struct buffer list = {0};
    struct cursor cursor = cursor_over(pack_bytes(messages));
    for (struct message message; cursor.at < cursor.end;) {
        struct sorted_message each = {text_of(""), cursor_skip(&cursor)};
        frame_open(each.whole, &message);
        each.id = message.kind == MESSAGE_RESPONSE ? message.id : each.id;
        BUFFER_PUSH(&list, each);
    }
    size_t count = BUFFER_COUNT(&list, struct sorted_message);
    assert(list.data);
    qsort(list.data, count, sizeof(struct sorted_message), by_id);
    struct pack sorted;
    pack_init(&sorted);
    for (size_t i = 0; i < count; i++)
        pack_raw(&sorted, BUFFER_ITEMS(&list, struct sorted_message)[i].whole);
    pack_swap(messages, &sorted);
    pack_close(&sorted);
    buffer_close(&list);
}

void answers_add(struct answers *answers, struct text messages)
{
    struct cursor cursor = cursor_over(messages);
    for (struct message message; cursor.at < cursor.end;) {
        frame_open(cursor_skip(&cursor), &message);
        (message.kind == MESSAGE_RESPONSE ? add_answer : keep_notification)(answers, &message);
    }
}

void answers_close(struct answers *answers)
{
    buffer_close(&answers->learned);
    buffer_close(&answers->unsubscribed);
    buffer_close(&answers->output);
}
