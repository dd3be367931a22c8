#include "store/language/parse/day_parts.h"

// Understood in any world, unless its calendar gives the name another meaning.
static const struct day_part common_parts[] = {
    {"early morning", 5, 8}, {"late morning", 10, 12}, {"around noon", 11, 13},
    {"after lunch", 13, 15}, {"late evening", 20, 23}, {"morning", 5, 12},
    {"afternoon", 12, 18},   {"evening", 18, 22},      {"night", 22, 5},
};

// The calendar's own come first. NULL past the last.
static const struct day_part *part_at(const struct calendar *calendar, size_t number)
{
    size_t own = (size_t)calendar->part_count;
    if (number < own)
        return &calendar->parts[number];
    return number - own < COUNT_OF(common_parts) ? &common_parts[number - own] : NULL;
}

// The longest name wins, so "late evening" is not read as a part called "late".
const struct day_part *parts_take(struct word_reader *reader, const struct calendar *calendar,
                                  bool *plural)
{
    struct text start = reader->rest;
    struct text best = start;
    const struct day_part *found = NULL;
    const struct day_part *part;
    for (size_t i = 0; (part = part_at(calendar, i)); i++) {
        bool several = word_reader_take_plural(reader, part->name);
        if ((several || word_reader_take(reader, part->name)) && reader->rest.size < best.size) {
            best = reader->rest;
            found = part;
            *plural = several;
        }
        reader->rest = start;
    }
    reader->rest = best;
    return found;
}

const struct day_part *parts_find(const struct calendar *calendar, struct text words)
{
    struct word_reader reader;
    word_reader_init(&reader, words);
    bool plural;
    const struct day_part *part = parts_take(&reader, calendar, &plural);
    bool whole = reader.rest.size == 0;
    word_reader_close(&reader);
    return whole ? part : NULL;
}

static bool is_named_before(const struct calendar *calendar, size_t number)
{
    for (size_t i = 0; i < number; i++) {
        if (strcmp(part_at(calendar, i)->name, part_at(calendar, number)->name) == 0)
            return true;
    }
    return false;
}

static bool has_part_named(const struct calendar *calendar, const char *name)
{
    for (int64_t i = 0; i < calendar->part_count; i++) {
        if (strcmp(calendar->parts[i].name, name) == 0)
            return true;
    }
    return false;
}

const struct day_part *parts_finest_at(const struct calendar *calendar, double hour)
{
    // A world with parts of its own making may not speak English.
    size_t count = has_part_named(calendar, "morning") ? SIZE_MAX : (size_t)calendar->part_count;
    const struct day_part *finest = calendar->parts;
    double shortest = INFINITY;
    const struct day_part *part;
    for (size_t i = 0; i < count && (part = part_at(calendar, i)); i++) {
        double length = day_part_hours(part);
        if (day_part_holds(part, hour) && length < shortest &&
            strcmp(part->name, "after lunch") != 0 && !is_named_before(calendar, i)) {
            finest = part;
            shortest = length;
        }
    }
    return finest;
}

void parts_put_all(const struct calendar *calendar, struct buffer *out)
{
    for (size_t i = 0; part_at(calendar, i); i++) {
        if (!is_named_before(calendar, i))
            buffer_print(out, "%s%s", i > 0 ? ", " : "", part_at(calendar, i)->name);
    }
}
