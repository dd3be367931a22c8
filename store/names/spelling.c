#include "store/names/spelling.h"

#define GROUP_MAX_NAMES 1024

static bool names_are_valid(struct text spelling, size_t min_size, size_t max_names)
{
    size_t count = 0;
    for (struct text name; spelling_take(&spelling, &name); count++) {
        if (name.size < min_size || !text_is_utf8(name))
            return false;
    }
    return spelling.size == 0 && count > 0 && count <= max_names;
}

bool spelling_is_valid(enum term_kind kind, struct text text)
{
    switch (kind) {
    case TERM_TASK:
        return names_are_valid(text, 1, TASK_MAX_LEVELS);
    case TERM_GROUP:
        return names_are_valid(text, SOMEONE.size, GROUP_MAX_NAMES);
    case TERM_DATA:
        return text.size > 0;
    case TERM_LABEL:
        return text_is_utf8(text);
    case TERM_ID:
        return text.size <= NAME_MAX_BYTES && text_is_utf8(text);
    case TERM_KEY:
    case TERM_CLIENT:
        return text.size > 0 && text.size <= NAME_MAX_BYTES && text_is_utf8(text);
    }
    return false;
}
