#include "store/world/spelling.h"

#define SCENE_MAX_NAMES 4096

static bool names_are_valid(struct text spelling, size_t max_names, bool is_scene)
{
    size_t count = 0;
    size_t gaps = 0;
    struct text name;
    for (; spelling_take(&spelling, &name); count++) {
        bool is_place = is_scene && count == 0;
        gaps += name.size == 0 && !is_place;
        if (!text_is_utf8(name))
            return false;
    }
    return spelling.size == 0 && count > 0 && count <= max_names && gaps <= (is_scene ? 1U : 0U);
}

bool spelling_is_valid(enum term_kind kind, struct text text)
{
    switch (kind) {
    case TERM_TASK:
        return names_are_valid(text, TASK_MAX_LEVELS, false);
    case TERM_SCENE:
        return names_are_valid(text, SCENE_MAX_NAMES, true);
    case TERM_DATA:
        return text.size > 0;
    case TERM_LABEL:
        return text_is_utf8(text);
    case TERM_ID:
    case TERM_KEY:
    case TERM_CLIENT:
        return text.size > 0 && text.size <= NAME_MAX_BYTES && text_is_utf8(text);
    }
    return false;
}
