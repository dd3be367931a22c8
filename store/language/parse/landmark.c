#include "store/language/parse/landmark.h"

#include "store/language/parse/day_parts.h"
#include "store/language/parse/topic.h"
#include "store/language/parse/when.h"

static int take_side(struct word_reader *reader)
{
    return word_reader_take(reader, "before")                                       ? -1
           : word_reader_take(reader, "after") || word_reader_take(reader, "since") ? 1
                                                                                    : 0;
}

bool landmark_is_period(const struct calendar *calendar, struct text words)
{
    struct word_reader reader;
    word_reader_init(&reader, words);
    bool fits = (take_side(&reader) || word_reader_take(&reader, "during")) && reader.rest.size > 0;
    word_reader_close(&reader);
    return fits && !when_parse(calendar, 0, words, &(struct period){0}, &(struct fault){0});
}

bool landmark_period(const struct world *world, const struct entity *npc, struct text words,
                     struct period *period)
{
    struct word_reader reader;
    word_reader_init(&reader, words);
    int side = word_reader_take(&reader, "during") ? 0 : take_side(&reader);
    struct cue cue;
    cue_init(&cue, reader.rest);
    struct episode deed;
    bool found =
        topic_find_deed(world, npc, &(struct deed_search){&cue, PERIOD_ALL_TIME, ~0U}, &deed);
    if (found)
        *period = side < 0   ? (struct period){-TICKS_FOREVER, deed.start}
                  : side > 0 ? (struct period){deed.end + 1, TICKS_FOREVER}
                             : (struct period){deed.start, deed.end + 1};
    cue_close(&cue);
    word_reader_close(&reader);
    return found;
}
