#include "store/engine/identifiers_codec.h"

#include "store/codec/codec.h"

#define END_OF_ID "\xff"

static void code_alias(struct codec *codec, struct aliases *aliases, uint32_t index)
{
    struct alias given = codec_is_reading(codec) ? (struct alias){0} : aliases->items[index];
    given.spelling = codec_bytes(codec, given.spelling);
    given.is_part = codec_bool(codec, given.is_part);
    given.ordinary = codec_bool(codec, given.ordinary);
    given.shared = codec_bool(codec, given.shared);
    struct alias *read =
        codec_has_read(codec) ? aliases_add(aliases, given.spelling, given.is_part) : NULL;
    if (read) {
        read->ordinary = given.ordinary;
        read->shared = given.shared;
    }
    uint32_t count = codec_count(codec, (uint32_t)BUFFER_COUNT(&given.namesakes, struct text));
    for (uint32_t i = 0; i < count; i++) {
        struct text words = codec_bytes(
            codec, codec_is_reading(codec) ? (struct text){0}
                                           : BUFFER_ITEMS(&given.namesakes, struct text)[i]);
        if (read && !codec->failed)
            alias_add_namesake(aliases, read, words);
    }
}

static void code_identifiers(struct codec *codec, struct identifiers *identifiers)
{
    bool reading = codec_is_reading(codec);
    for (uint32_t i = 0, count = codec_count(codec, identifiers->aliases.count); i < count; i++)
        code_alias(codec, &identifiers->aliases, i);
    for (uint32_t i = 0, count = codec_count(codec, identifiers->values.count); i < count; i++) {
        uint64_t hash = codec_uint(codec, reading ? 0 : identifiers->values.keys[i], UINT64_MAX);
        uint64_t flags = codec_uint(codec, reading ? 0 : identifiers->flags.data[i],
                                    VALUE_THEIRS | VALUE_SHARED);
        if (codec_has_read(codec))
            identifiers_mark(identifiers, hash, (unsigned)flags);
    }
}

void identifiers_put(struct identifiers *identifiers, struct buffer *out)
{
    buffer_add(out, buffer_text(&identifiers->id));
    buffer_add(out, text_of(END_OF_ID));
    struct codec codec = codec_writer(NULL, NULL, out);
    code_identifiers(&codec, identifiers);
}

struct identifiers *identifiers_load(struct text bytes)
{
    const char *end = memchr(bytes.data, *END_OF_ID, bytes.size);
    if (!end)
        return identifiers_new(bytes);
    size_t id_size = (size_t)(end - bytes.data);
    struct identifiers *identifiers = identifiers_new((struct text){bytes.data, id_size});
    struct codec codec = codec_reader(NULL, NULL, (struct text){end + 1, bytes.size - id_size - 1});
    code_identifiers(&codec, identifiers);
    if (codec_finish(&codec))
        return identifiers;
    identifiers_free(identifiers);
    return identifiers_new((struct text){bytes.data, id_size});
}
