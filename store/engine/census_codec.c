#include "store/engine/census_codec.h"

#include "store/rules/calendar.h"

// An edition may come into force long after any clock has stopped.
#define LAST_DAY (4 * TICKS_MAX)

static int64_t code_first_day(struct codec *codec, int64_t day)
{
    return (int64_t)codec_uint(codec, (uint64_t)day, LAST_DAY);
}

static void code_edition(struct codec *codec, struct sorted_map *values)
{
    uint32_t count = (uint32_t)codec_uint(codec, values->count, CENSUS_MAX_VALUES);
    for (uint32_t i = 0; i < count; i++) {
        struct census_value each = codec_is_reading(codec)
                                       ? (struct census_value){0}
                                       : ((const struct census_value *)values->records)[i];
        each.value.id = codec_term(codec, TERM_LABEL, each.value.id);
        each.count = (uint32_t)codec_uint(codec, each.count, UINT32_MAX);
        codec_require(codec, each.count > 0);
        if (codec_has_read(codec)) {
            struct census_value *value =
                sorted_map_open(values, sizeof each, codec->terms, each.value.id);
            value->count = each.count;
        }
    }
}

void code_census(struct codec *codec, struct census *census, int64_t first_day)
{
    bool reading = codec_is_reading(codec);
    uint32_t count = (uint32_t)codec_uint(codec, census->count, CENSUS_MAX_TALLIES);
    for (uint32_t i = 0; i < count; i++) {
        struct census_tally head = reading ? (struct census_tally){0} : census->tallies[i];
        head.attr.id = codec_term(codec, TERM_LABEL, head.attr.id);
        head.kind = (uint32_t)codec_uint(codec, head.kind, UINT32_MAX);
        head.edition_count = (uint32_t)codec_uint(codec, head.edition_count, EDITIONS_MAX);
        if (codec->failed)
            return;
        struct census_tally *tally =
            census_open_tally(census, codec->terms, head.attr.id, head.kind);
        for (uint32_t j = 0; j < head.edition_count; j++) {
            struct census_edition *edition =
                reading ? census_add_edition(tally, codec->terms->heap, 0) : &tally->editions[j];
            edition->first_day = code_first_day(codec, edition->first_day);
            bool is_left_out = !reading && census_is_superseded(tally, j, first_day);
            code_edition(codec, is_left_out ? &(struct sorted_map){0} : &edition->values);
        }
    }
}

void code_standings(struct codec *codec, struct standings **standings)
{
    const struct standings *written = codec_is_reading(codec) ? NULL : *standings;
    uint32_t count = (uint32_t)codec_uint(codec, written ? written->count : 0, EDITIONS_MAX);
    for (uint32_t i = 0; i < count; i++) {
        struct standing each = written ? written->editions[i] : (struct standing){0};
        each.first_day = code_first_day(codec, each.first_day);
        each.prestige = codec_double(codec, each.prestige);
        each.kind = (uint32_t)codec_uint(codec, each.kind, UINT32_MAX);
        codec_require(codec, each.prestige >= 0);
        if (codec_has_read(codec))
            *standings = standings_add(*standings, codec->terms->heap, each);
    }
}
