#include "proto/data.h"

#include "proto/args.h"

static bool take_value(struct cursor *cursor, unsigned depth)
{
    struct token token;
    if (cursor_next(cursor, &token) != CURSOR_OK)
        return false;
    bool sound = token.kind != TOKEN_STR || span_is_utf8(token_span(&token));
    for (uint64_t left = token_children(&token); sound && left > 0; left--)
        sound = depth <= ARGS_MAX_NESTING && take_value(cursor, depth + 1);
    return sound;
}

bool data_is_value(struct span bytes)
{
    struct cursor cursor = cursor_over(bytes);
    return take_value(&cursor, 1) && cursor.at == cursor.end;
}

static int sextet_of(char letter)
{
    if (letter >= 'A' && letter <= 'Z')
        return letter - 'A';
    if (letter >= 'a' && letter <= 'z')
        return 26 + letter - 'a';
    if (letter >= '0' && letter <= '9')
        return 52 + letter - '0';
    if (letter == '+' || letter == '-')
        return 62;
    return letter == '/' || letter == '_' ? 63 : -1;
}

size_t data_from_base64(struct span letters, char *bytes)
{
    size_t size = 0;
    uint32_t bits = 0;
    unsigned bit_count = 0;
    for (size_t i = 0; i < letters.size; i++) {
        char letter = letters.data[i];
        if (letter == '=' || letter == '\n' || letter == '\r')
            continue;
        if (sextet_of(letter) < 0)
            return 0;
        bits = bits << 6 | (uint32_t)sextet_of(letter);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[size++] = (char)(bits >> bit_count);
        }
    }
    return size;
}
