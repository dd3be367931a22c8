#include "store/engine/mind_export.h"

#include "store/codec/fields.h"

#include <inttypes.h>
#include <xxhash.h>

// Its first byte is not UTF-8, so no client can take a mind for text.
#define EXPORT_MAGIC "\211hearsay mind\n"

static void code_name(struct codec *codec, char name[CALENDAR_NAME_SIZE])
{
    struct text text = codec_bytes(codec, text_of(name));
    codec_require(codec, text.size < CALENDAR_NAME_SIZE);
    if (codec_has_read(codec))
        memcpy(name, text.data, text.size);
}

static void code_calendar(struct codec *codec, struct calendar *calendar)
{
    calendar->day_length = codec_int(codec, calendar->day_length, TICKS_MAX);
    calendar->first_weekday = codec_int(codec, calendar->first_weekday, CALENDAR_MAX_WEEKDAYS);
    calendar->weekday_count =
        (int64_t)codec_uint(codec, (uint64_t)calendar->weekday_count, CALENDAR_MAX_WEEKDAYS);
    for (int64_t i = 0; i < calendar->weekday_count; i++)
        code_name(codec, calendar->weekdays[i]);
    calendar->part_count =
        (int64_t)codec_uint(codec, (uint64_t)calendar->part_count, CALENDAR_MAX_PARTS);
    for (int64_t i = 0; i < calendar->part_count; i++) {
        struct day_part *part = &calendar->parts[i];
        code_name(codec, part->name);
        part->from_hour = codec_double(codec, part->from_hour);
        part->to_hour = codec_double(codec, part->to_hour);
    }
}

struct acquaintance *code_acquaintances(struct codec *codec, struct acquaintance *items,
                                        uint32_t *count)
{
    items = codec_array(codec, items, count, sizeof *items);
    for (uint32_t i = 0; i < *count; i++) {
        items[i].id = codec_term(codec, TERM_ID, items[i].id);
        items[i].name = codec_optional_term(codec, TERM_LABEL, items[i].name);
        items[i].kind = codec_optional_term(codec, TERM_LABEL, items[i].kind);
    }
    return items;
}

static void code_mind_export(struct codec *codec, struct mind_export *exported)
{
    code_calendar(codec, &exported->calendar);
    exported->clock = (int64_t)codec_uint(codec, (uint64_t)exported->clock, TICKS_MAX);
    struct numbering *numbering = &exported->numbering;
    numbering->identity = codec_uint(codec, numbering->identity, UINT64_MAX);
    numbering->last_id = codec_uint(codec, numbering->last_id, FIRST_IMPORTED_ID - 1);
    code_id_ranges(codec, &numbering->imported_ids);
    exported->acquaintances =
        code_acquaintances(codec, exported->acquaintances, &exported->acquaintance_count);
    exported->row = codec_bytes(codec, exported->row);
}

static XXH64_canonical_t checksum_of_export(struct text bytes)
{
    XXH64_canonical_t checksum;
    XXH64_canonicalFromHash(&checksum, XXH3_64bits(bytes.data, bytes.size));
    return checksum;
}

void mind_export_put(struct world *world, struct mind_export *exported, struct buffer *out)
{
    struct dictionary dictionary = dictionary_for_row();
    struct codec codec = codec_writer(&world->terms, &dictionary, out);
    buffer_add(out, text_of(EXPORT_MAGIC));
    codec_uint(&codec, CODEC_FORMAT, UINT64_MAX);
    code_mind_export(&codec, exported);
    dictionary_finish_row(&dictionary, &world->terms, out);
    XXH64_canonical_t checksum = checksum_of_export(buffer_text(out));
    BUFFER_PUSH(out, checksum);
}

// Leaves only what lies between the magic and the checksum.
static bool unwrap(struct text *bytes, struct fault *fault)
{
    struct text whole = *bytes;
    XXH64_canonical_t checksum;
    if (!text_take_prefix(bytes, EXPORT_MAGIC))
        return fault_set(fault, FAULT_INVALID, "mind",
                         "`mind` is not what `export` gives; pass that on as it is, as bytes or as "
                         "base64");
    if (bytes->size >= sizeof checksum) {
        bytes->size -= sizeof checksum;
        whole.size -= sizeof checksum;
        checksum = checksum_of_export(whole);
        if (memcmp(whole.data + whole.size, &checksum, sizeof checksum) == 0)
            return true;
    }
    return fault_set(fault, FAULT_INVALID, "mind",
                     "`mind` was cut short or changed after `export`, as its checksum is wrong");
}

bool mind_export_read(struct world *world, struct text bytes, struct mind_export *exported,
                      struct buffer *blocks, struct fault *fault)
{
    if (!unwrap(&bytes, fault))
        return false;
    struct dictionary dictionary = {0};
    struct codec codec = codec_reader(&world->terms, &dictionary, bytes);
    uint64_t version = codec_uint(&codec, 0, UINT64_MAX);
    if (version > CODEC_FORMAT)
        return fault_set(fault, FAULT_CONFLICT, "mind",
                         "`mind` has format %" PRIu64
                         ", from a newer Hearsay; this one reads up to "
                         "format %d, so upgrade it",
                         version, CODEC_FORMAT);
    *exported = (struct mind_export){0};
    code_mind_export(&codec, exported);
    const term_id *known = BUFFER_ITEMS(&dictionary.known, const term_id);
    for (size_t i = 0; i < BUFFER_COUNT(&dictionary.known, term_id); i++)
        terms_lend(&world->terms, known[i]);
    dictionary_close(&dictionary, &world->terms);
    *blocks = codec.arrays;
    codec.arrays = (struct buffer){0};
    return codec_finish(&codec) ||
           fault_set(fault, FAULT_INVALID, "mind", "`mind` is damaged: its heading cannot be read");
}
