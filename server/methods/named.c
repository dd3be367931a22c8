#include "server/methods/named.h"

#include <ctype.h>
#include <strings.h>

// Anything shorter, such as "me", is more likely an ordinary word.
#define SHORTEST_NAME 3

struct match {
    size_t end, size;
};

static bool is_in_word(struct text text, size_t at)
{
    return at < text.size && (isalnum((unsigned char)text.data[at]) || (text.data[at] & 0x80));
}

static bool is_better(struct match a, struct match b)
{
    return a.end != b.end ? a.end > b.end : a.size > b.size;
}

static bool has_word_at(struct text text, size_t at, struct text word)
{
    return at + word.size <= text.size && (at == 0 || !is_in_word(text, at - 1)) &&
           !is_in_word(text, at + word.size) &&
           strncasecmp(text.data + at, word.data, word.size) == 0;
}

bool names_its_speaker(struct text text)
{
    static const char *const words[] = {"i", "me", "my", "we", "us"};
    for (size_t at = 0; at < text.size; at++) {
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            bool follows_tell = at >= 5 && has_word_at(text, at - 5, text_of("tell"));
            if (!follows_tell && has_word_at(text, at, text_of(words[i])))
                return true;
        }
    }
    return false;
}

static void look_for(struct text text, struct text name, struct match *best)
{
    for (size_t at = 0; name.size >= SHORTEST_NAME && at + name.size <= text.size; at++) {
        struct match match = {at + name.size, name.size};
        if (has_word_at(text, at, name) && is_better(match, *best))
            *best = match;
    }
}

// Only the words with a capital, as "the" in "the Fox" names nobody.
static void look_for_words(struct text text, struct text name, struct match *best)
{
    for (size_t from = 0, to = 0; from < name.size; from = ++to) {
        while (is_in_word(name, to))
            to++;
        struct text word = {name.data + from, to - from};
        if (isupper((unsigned char)name.data[from]) &&
            !(word.size == 3 && strncasecmp(word.data, "the", 3) == 0))
            look_for(text, word, best);
    }
}

term_id last_named(const struct voice *voice, struct text text)
{
    const struct world *world = voice->world;
    term_id named = 0;
    struct match best = {0};
    for (uint32_t i = 0; i < world->entity_count; i++) {
        term_id id = world->entities[i].entity->id;
        struct match match = {0};
        look_for(text, terms_text(&world->terms, id), &match);
        look_for(text, world_name_of(world, id), &match);
        look_for_words(text, world_name_of(world, id), &match);
        if (id == voice->npc->id || id == voice->listener || is_better(best, match))
            continue;
        named = is_better(match, best) ? id : 0; // namesakes cancel out
        best = match;
    }
    return named;
}
