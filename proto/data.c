#include "proto/data.h"

#include "proto/args.h"

static bool take_value(struct cursor *cursor, unsigned depth)
{
    struct token token;
    if (cursor_next(cursor, &token) != CURSOR_OK)
        return false;
    bool sound = token.kind != TOKEN_STR || text_is_utf8(token_text(&token));
    for (uint64_t left = token_children(&token); sound && left > 0; left--)
        sound = depth <= ARGS_MAX_NESTING && take_value(cursor, depth + 1);
    return sound;
}

bool data_is_value(struct text bytes)
{
    struct cursor cursor = cursor_over(bytes);
    return take_value(&cursor, 1) && cursor.at == cursor.end;
}
