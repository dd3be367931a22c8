#include "store/codec/codec.h"

#include "store/names/spelling.h"

#include <math.h>

enum {
    TERM_ABSENT,
    TERM_SPELT_OUT,
    FIRST_TERM_NUMBER,
};

// In a dictionary's `kinds`, this sets SOMEONE apart from the ids that an entity can have.
#define KIND_OF_SOMEONE UINT8_MAX

uint64_t codec_read_varint(struct codec *codec)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && codec->at < codec->end && !codec->failed; shift += 7) {
        uint8_t byte = *codec->at++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    codec->failed = true;
    return 0;
}

double codec_double(struct codec *codec, double value)
{
    union {
        double value;
        uint64_t bits;
    } number = {value};
    // Bytes reversed, the trailing zeros of a round number come first and take no room.
    number.bits = __builtin_bswap64(codec_uint(codec, __builtin_bswap64(number.bits), UINT64_MAX));
    codec_require(codec, isfinite(number.value));
    return codec->failed ? 0 : number.value;
}

float codec_float(struct codec *codec, float value, float min, float max)
{
    double number = codec_double(codec, value);
    codec_require(codec, number >= min && number <= max);
    return codec->failed ? min : (float)number;
}

uint32_t codec_count(struct codec *codec, uint32_t count)
{
    count = (uint32_t)codec_uint(codec, count, UINT32_MAX);
    if (codec_is_reading(codec))
        codec_require(codec, count <= codec->end - codec->at);
    return codec->failed ? 0 : count;
}

struct text codec_bytes(struct codec *codec, struct text value)
{
    value.size = codec_count(codec, (uint32_t)value.size);
    if (!codec_is_reading(codec)) {
        buffer_add(codec->out, value);
        return value;
    }
    value.data = (const char *)codec->at;
    codec->at += value.size;
    return value;
}

static void write_row_term(struct codec *codec, term_id id)
{
    struct dictionary *dictionary = codec->dictionary;
    uint32_t count = dictionary->numbers.count;
    uint32_t number = keymap_add(&dictionary->numbers, id);
    codec_uint(codec, number < count ? FIRST_TERM_NUMBER + number : TERM_SPELT_OUT, 0);
    if (number < count)
        return;
    BUFFER_PUSH(&dictionary->gaps, codec->out->size);
    prefetch_line(&codec->terms->slots[id]);
}

static void write_journal_term(struct codec *codec, term_id id)
{
    struct term *term = terms_get(codec->terms, id);
    uint64_t first_ticket = codec->dictionary->first_ticket;
    if (term->ticket >= first_ticket) {
        codec_uint(codec, FIRST_TERM_NUMBER + term->ticket - first_ticket, 0);
        return;
    }
    term->ticket = ++codec->terms->last_ticket;
    codec_uint(codec, TERM_SPELT_OUT, 0);
    codec_bytes(codec, term_text(term));
}

static inline void write_term(struct codec *codec, term_id id)
{
    if (codec->mentions)
        codec->mentions[id]++;
    if (!id)
        codec_uint(codec, TERM_ABSENT, 0);
    else if (codec->dictionary->numbers.keys)
        write_row_term(codec, id);
    else
        write_journal_term(codec, id);
}

static term_id read_term(struct codec *codec, enum term_kind kind, bool may_be_someone)
{
    struct buffer *known = &codec->dictionary->known;
    term_id id = 0;
    uint8_t found = (uint8_t)kind;
    uint64_t code = codec_uint(codec, 0, FIRST_TERM_NUMBER + BUFFER_COUNT(known, term_id) - 1);
    if (code >= FIRST_TERM_NUMBER) {
        memcpy(&id, known->data + (code - FIRST_TERM_NUMBER) * sizeof id, sizeof id);
        found = codec->dictionary->kinds.data[code - FIRST_TERM_NUMBER];
        prefetch_line(&codec->terms->slots[id]);
    } else if (code == TERM_SPELT_OUT) {
        struct text text = codec_bytes(codec, text_of(""));
        codec_require(codec, spelling_is_valid(kind, text));
        if (codec->failed)
            return 0;
        id = terms_intern(codec->terms, kind, text);
        if (terms_is_someone(codec->terms, id))
            found = KIND_OF_SOMEONE;
        BUFFER_PUSH(known, id);
        BUFFER_PUSH(&codec->dictionary->kinds, found);
    }
    codec_require(codec, found == kind || (found == KIND_OF_SOMEONE && may_be_someone));
    return codec->failed ? 0 : id;
}

term_id codec_optional_term(struct codec *codec, enum term_kind kind, term_id id)
{
    if (codec_is_reading(codec))
        return read_term(codec, kind, false);
    write_term(codec, id);
    return id;
}

term_id codec_erasable_id(struct codec *codec, term_id id)
{
    if (codec_is_reading(codec))
        return read_term(codec, TERM_ID, true);
    write_term(codec, id);
    return id;
}

term_id codec_term(struct codec *codec, enum term_kind kind, term_id id)
{
    id = codec_optional_term(codec, kind, id);
    codec_require(codec, id != 0);
    return id;
}

void *codec_array(struct codec *codec, void *items, uint32_t *count, size_t item_size)
{
    *count = codec_count(codec, *count);
    return codec_is_reading(codec) ? buffer_new_block(&codec->arrays, *count * item_size) : items;
}

term_id *codec_terms(struct codec *codec, enum term_kind kind, term_id *ids, uint32_t *count)
{
    ids = codec_array(codec, ids, count, sizeof *ids);
    for (uint32_t i = 0; i < *count; i++)
        ids[i] = codec_term(codec, kind, ids[i]);
    return ids;
}

bool codec_finish(struct codec *codec)
{
    buffer_free_blocks(&codec->arrays);
    buffer_close(&codec->arrays);
    return !codec->failed && codec->at == codec->end;
}
