#include "proto/frame.h"

// No message starts with a capital letter, so these bytes can only be HTTP or nonsense.
static enum frame_status classify_stranger(struct text input)
{
    static const char *const verbs[] = {"GET ",    "POST ",    "PUT ",     "HEAD ",  "PATCH ",
                                        "DELETE ", "OPTIONS ", "CONNECT ", "TRACE ", "PRI "};
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++) {
        size_t size = strlen(verbs[i]);
        if (memcmp(input.data, verbs[i], input.size < size ? input.size : size) == 0)
            return input.size < size ? FRAME_PARTIAL : FRAME_HTTP;
    }
    return FRAME_INVALID;
}

enum frame_status frame_scan(struct frame_scanner *scanner, struct text input, size_t max_size)
{
    if (input.size == 0)
        return FRAME_PARTIAL;
    if (input.data[0] >= 'A' && input.data[0] <= 'Z')
        return classify_stranger(input);

    const struct cursor start = cursor_over(input);
    struct cursor cursor = {start.at + scanner->size, start.end};
    uint64_t owed = scanner->size == 0 ? 1 : scanner->values_owed;
    uint64_t claimed = 0;
    enum cursor_status status = CURSOR_OK;
    while (owed > 0 && owed <= max_size) {
        struct token token;
        status = cursor_next(&cursor, &token);
        if (status != CURSOR_OK) {
            claimed = token.size;
            break;
        }
        owed += token_children(&token) - 1;
        scanner->value_count++;
    }
    *scanner = (struct frame_scanner){cursor_since(start, cursor).size, owed, scanner->value_count};
    if (status == CURSOR_INVALID)
        return FRAME_INVALID;
    // Each value still owed takes at least a byte.
    if (scanner->size + owed + claimed > max_size)
        return FRAME_TOO_LARGE;
    return owed == 0 ? FRAME_WHOLE : FRAME_PARTIAL;
}

bool frame_open(struct text frame, struct message *message)
{
    struct cursor cursor = cursor_over(frame);
    struct token envelope = cursor_take(&cursor);
    struct token kind = cursor_take(&cursor);
    double number;
    if (envelope.kind != TOKEN_ARRAY || !token_number(&kind, &number) ||
        (number != 0 && number != 1 && number != 2))
        return false;
    *message = (struct message){.kind = (enum message_kind)number};
    if (envelope.size != (message->kind == MESSAGE_NOTIFICATION ? 3 : 4))
        return false;

    if (message->kind != MESSAGE_NOTIFICATION) {
        struct cursor before = cursor;
        struct token id = cursor_take(&cursor);
        if (!token_number(&id, &number))
            return false;
        message->id = cursor_since(before, cursor);
    }
    if (message->kind == MESSAGE_RESPONSE) {
        message->error = cursor_skip(&cursor);
    } else {
        struct token method = cursor_take(&cursor);
        if (!token_is_string(&method))
            return false;
        message->method = token_text(&method);
    }
    message->body = (struct text){(const char *)cursor.at, (size_t)(cursor.end - cursor.at)};
    return true;
}

struct text frame_peek_method(struct text input)
{
    struct cursor cursor = cursor_over(input);
    struct token envelope = cursor_take(&cursor);
    if (envelope.kind != TOKEN_ARRAY || (envelope.size != 3 && envelope.size != 4))
        return text_of("");
    struct token token = {0};
    for (uint32_t i = 1; i < envelope.size; i++) // it comes last but one
        token = cursor_take(&cursor);
    return token_is_string(&token) ? token_text(&token) : text_of("");
}
