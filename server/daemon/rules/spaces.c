#include "server/daemon/rules/spaces.h"

#include <utf8proc.h>
#include <yaml.h>

struct copier {
    struct text rest;
    size_t index; // in characters, as libyaml counts
    struct buffer *out;
};

static void copy_until(struct copier *copier, size_t index, bool make_plain)
{
    for (; copier->index < index && copier->rest.size > 0; copier->index++) {
        struct text rest = copier->rest;
        utf8proc_int32_t code;
        size_t size = (size_t)utf8proc_iterate((const utf8proc_uint8_t *)rest.data,
                                               (utf8proc_ssize_t)rest.size, &code);
        bool is_space = make_plain && utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
        buffer_add(copier->out, is_space ? text_of(" ") : (struct text){rest.data, size});
        copier->rest = (struct text){rest.data + size, rest.size - size};
    }
}

// A copy with only plain spaces shows where the scalars are.
struct text spaces_make_plain(struct text text, struct buffer *room)
{
    if (!text_is_utf8(text))
        return text;
    text_take_prefix(&text, "\xef\xbb\xbf");
    struct buffer plain = {0};
    copy_until(&(struct copier){text, 0, &plain}, SIZE_MAX, true);

    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)buffer_text(&plain).data,
                                 plain.size);
    struct copier copier = {text, 0, room};
    for (yaml_token_t token; yaml_parser_scan(&parser, &token) && token.type != YAML_NO_TOKEN;
         yaml_token_delete(&token)) {
        copy_until(&copier, token.start_mark.index, true);
        copy_until(&copier, token.end_mark.index, false);
    }
    copy_until(&copier, SIZE_MAX, false); // what does not scan stays as it was
    yaml_parser_delete(&parser);
    buffer_close(&plain);
    return buffer_text(room);
}
