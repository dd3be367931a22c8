#include "store/codec/codec.h"

#include "store/base/byte_reader.h"
#include "store/names/spelling.h"

#include <math.h>

#define NAMES_A_RUN 32

uint64_t codec_read_varint(struct codec *codec)
{
    struct byte_reader reader = {codec->at, codec->end};
    uint64_t value = reader_varint(&reader);
    codec->at = reader.at;
    codec->failed |= reader.failed;
    return value;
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
        if (!codec->omits_bytes)
            buffer_add(codec->out, value);
        return value;
    }
    value.data = (const char *)codec->at;
    codec->at += value.size;
    return value;
}

static void write_new_row_term(struct codec *codec, term_id id)
{
    struct dictionary *dictionary = codec->dictionary;
    uint32_t number = keymap_add(&dictionary->numbers, id);
    codec_uint(codec, dictionary->list_place ? FIRST_TERM_NUMBER + number : TERM_SPELT_OUT, 0);
    if (!dictionary->list_place)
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

void codec_write_other_term(struct codec *codec, term_id id)
{
    (codec->dictionary->numbers.keys ? write_new_row_term : write_journal_term)(codec, id);
}

static void add_term(struct codec *codec, enum term_kind kind, struct text text)
{
    bool is_made = codec->dictionary->long_texts && text_is_long(kind, text.size);
    codec_require(codec, is_made || spelling_is_valid(kind, text));
    if (codec->failed)
        return;
    term_id id = is_made ? terms_adopt(codec->terms, *codec->dictionary->long_texts++)
                         : terms_intern(codec->terms, kind, text);
    uint8_t found = terms_is_someone(codec->terms, id) ? KIND_OF_SOMEONE : (uint8_t)kind;
    BUFFER_PUSH(&codec->dictionary->known, id);
    BUFFER_PUSH(&codec->dictionary->kinds, found);
}

void codec_read_new_term(struct codec *codec, enum term_kind kind)
{
    add_term(codec, kind, codec_bytes(codec, text_of("")));
}

// Each look-up would wait for a bucket and then for a term. Those of a run wait together.
static void read_run_of_names(struct codec *codec, uint32_t count)
{
    struct {
        enum term_kind kind;
        struct text text;
        struct term *const *bucket;
    } run[NAMES_A_RUN];
    for (uint32_t i = 0; i < count; i++) {
        run[i].kind = (enum term_kind)codec_uint(codec, 0, TERM_GROUP);
        run[i].text = codec_bytes(codec, text_of(""));
        run[i].bucket = terms_bucket(codec->terms, run[i].kind, run[i].text, &(uint32_t){0});
        prefetch_line(run[i].bucket);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (*run[i].bucket)
            term_prefetch(*run[i].bucket);
    }
    for (uint32_t i = 0; i < count; i++) {
        const struct term *first = *run[i].bucket;
        if (first) {
            prefetch_line(&codec->terms->slots[first->id]);
            prefetch_line(first->next_in_bucket);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        add_term(codec, run[i].kind, run[i].text);
}

void codec_name_list(struct codec *codec)
{
    if (!codec_is_reading(codec)) {
        codec->dictionary->list_place = codec->out->size;
        return;
    }
    for (uint32_t left = codec_count(codec, 0); left > 0 && !codec->failed;) {
        uint32_t count = left < NAMES_A_RUN ? left : NAMES_A_RUN;
        read_run_of_names(codec, count);
        left -= count;
    }
    codec->dictionary->long_texts = NULL; // they were made from this list alone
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
