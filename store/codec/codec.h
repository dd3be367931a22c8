// The explicit encoding of everything that goes to disk. One function describes each structure
// for both directions, so the reader cannot drift from the writer.
//
// A reader trusts nothing: at the first bad byte it sets `failed`, and gives zeros from then on.
#pragma once

#include "store/base/varint.h"
#include "store/names/dictionary.h"

// The format that is written. docs/storage.md says how each older one differs.
#define CODEC_FORMAT 2

struct codec {
    struct terms *terms;
    struct dictionary *dictionary;
    struct buffer *out; // NULL when reading
    const uint8_t *at, *end;
    bool failed;
    bool omits_bytes;     // when writing only to learn the terms
    unsigned format;      // of the mind that is being coded
    uint32_t *mentions;   // for the validator, when writing: counts each term that is coded
    struct buffer arrays; // when reading: what codec_array has allocated
};

static inline struct codec codec_writer(struct terms *terms, struct dictionary *dictionary,
                                        struct buffer *out)
{
    return (struct codec){.terms = terms, .dictionary = dictionary, .out = out};
}

static inline struct codec codec_reader(struct terms *terms, struct dictionary *dictionary,
                                        struct text bytes)
{
    const uint8_t *start = (const uint8_t *)bytes.data;
    return (struct codec){terms, dictionary, .at = start, .end = start + bytes.size};
}

static inline bool codec_is_reading(const struct codec *codec)
{
    return !codec->out;
}

// It is reading, and all that it has read so far is sound.
static inline bool codec_has_read(const struct codec *codec)
{
    return codec_is_reading(codec) && !codec->failed;
}

// States what must hold of sound input.
static inline void codec_require(struct codec *codec, bool condition)
{
    codec->failed |= !condition;
}

uint64_t codec_read_varint(struct codec *codec);

// Writes `value`, or ignores it and reads one. Either way it returns the value: `x = codec_...(x)`.
static inline uint64_t codec_uint(struct codec *codec, uint64_t value, uint64_t max)
{
    if (codec->out) {
        uint8_t *end = varint_put(buffer_reserve(codec->out, VARINT_MAX_SIZE), value);
        codec->out->size = (size_t)(end - codec->out->data);
        return value;
    }
    value = codec->at < codec->end && *codec->at < 0x80 ? *codec->at++ : codec_read_varint(codec);
    codec_require(codec, value <= max);
    return codec->failed ? 0 : value;
}

// From -max to max.
static inline int64_t codec_int(struct codec *codec, int64_t value, int64_t max)
{
    return unzigzag(codec_uint(codec, zigzag(value), zigzag(max)));
}

static inline bool codec_bool(struct codec *codec, bool value)
{
    return codec_uint(codec, value, 1);
}

// Finite numbers only.
double codec_double(struct codec *codec, double value);

// From `min` to `max`.
float codec_float(struct codec *codec, float value, float min, float max);

// What is read points into the input.
struct text codec_bytes(struct codec *codec, struct text value);

enum {
    TERM_ABSENT,
    TERM_SPELT_OUT,
    FIRST_TERM_NUMBER,
};

// In a dictionary's `kinds`, this sets SOMEONE apart from the ids that an entity can have.
#define KIND_OF_SOMEONE UINT8_MAX

// Lists all of a row's terms here, which is quicker to read than each where it first comes. It must
// follow the row's first byte, and be ahead of its first term.
void codec_name_list(struct codec *codec);

// Nearly every term in a row has come before, and the next two take those without a call.
void codec_write_other_term(struct codec *codec, term_id id);
void codec_read_new_term(struct codec *codec, enum term_kind kind);

static inline term_id codec_write_term(struct codec *codec, term_id id)
{
    if (codec->mentions)
        codec->mentions[id]++;
    const struct keymap *numbers = &codec->dictionary->numbers;
    uint32_t number = id && numbers->keys ? keymap_find(numbers, id) : KEYMAP_ABSENT;
    if (id && number == KEYMAP_ABSENT)
        codec_write_other_term(codec, id);
    else
        codec_uint(codec, id ? FIRST_TERM_NUMBER + number : TERM_ABSENT, 0);
    return id;
}

static inline term_id codec_read_term(struct codec *codec, enum term_kind kind, bool may_be_someone)
{
    const struct dictionary *dictionary = codec->dictionary;
    size_t count = dictionary->kinds.size;
    uint64_t code = codec_uint(codec, 0, FIRST_TERM_NUMBER + count - 1);
    if (code == TERM_SPELT_OUT)
        codec_read_new_term(codec, kind);
    if (code == TERM_ABSENT || codec->failed)
        return 0;
    size_t number = code == TERM_SPELT_OUT ? count : code - FIRST_TERM_NUMBER;
    uint8_t found = dictionary->kinds.data[number];
    codec_require(codec, found == kind || (found == KIND_OF_SOMEONE && may_be_someone));
    term_id id = BUFFER_ITEMS(&dictionary->known, const term_id)[number];
    prefetch_line(&codec->terms->slots[id]);
    return codec->failed ? 0 : id;
}

// What is read is borrowed from the dictionary. codec_term refuses to read "none".
static inline term_id codec_optional_term(struct codec *codec, enum term_kind kind, term_id id)
{
    return codec_is_reading(codec) ? codec_read_term(codec, kind, false)
                                   : codec_write_term(codec, id);
}

static inline term_id codec_term(struct codec *codec, enum term_kind kind, term_id id)
{
    id = codec_optional_term(codec, kind, id);
    codec_require(codec, id != 0);
    return id;
}

// An optional id in a field where an erasure leaves SOMEONE, which all the others refuse to read.
static inline term_id codec_erasable_id(struct codec *codec, term_id id)
{
    return codec_is_reading(codec) ? codec_read_term(codec, TERM_ID, true)
                                   : codec_write_term(codec, id);
}

// An optional term of which `*holder` keeps a reference.
static inline void codec_held_term(struct codec *codec, enum term_kind kind, term_id *holder)
{
    terms_replace(codec->terms, holder, codec_optional_term(codec, kind, *holder));
}

// A count of things that take at least a byte each, so it cannot claim more than the input holds.
uint32_t codec_count(struct codec *codec, uint32_t count);

// Codes `*count`, and returns `items` or, when reading, zeroed room for them. That room lasts
// until `arrays` is emptied.
void *codec_array(struct codec *codec, void *items, uint32_t *count, size_t item_size);
term_id *codec_terms(struct codec *codec, enum term_kind kind, term_id *ids, uint32_t *count);

// Frees what the reader holds. True if it read all of its input, and all of it was sound.
bool codec_finish(struct codec *codec);
