#include "store/language/render/voice.h"

#include "store/language/render/cast.h"
#include "store/language/render/mention.h"
#include "store/mind/belief/deaths.h"

#include <inttypes.h>
#include <stdarg.h>
#include <utf8proc.h>

#define CLEAN_MAX_BYTES 400
#define MAX_LISTED 8
#define PRESENT_CHOICES 3

struct voice voice_of(const struct world *world, const struct entity *npc, bool first_person)
{
    struct voice voice = {world, npc, world_rules_of(world, npc), world->rules->phrases,
                          AGREE_FIRST};
    if (!first_person) {
        voice.agreement = name_in_full(&voice, npc->id, ROLE_ACTOR).agreement;
        voice.gender = mention_gender(&voice, npc->id);
    }
    return voice;
}

void voice_close(struct voice *voice)
{
    buffer_free_blocks(&voice->blocks);
    buffer_close(&voice->blocks);
    buffer_close(&voice->told);
    buffer_close(&voice->cast);
}

const char *voice_keep(struct voice *voice, struct text text)
{
    return buffer_keep(&voice->blocks, text).data;
}

static const char *keep_and_close(struct voice *voice, struct buffer *buffer)
{
    const char *kept = voice_keep(voice, buffer_text(buffer));
    buffer_close(buffer);
    return kept;
}

const char *voice_print(struct voice *voice, const char *format, ...)
{
    va_list measured;
    va_list printed;
    va_start(measured, format);
    va_copy(printed, measured);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
    char *text = buffer_new_block(&voice->blocks, size);
    vsnprintf(text, size, format, printed);
    va_end(printed);
    va_end(measured);
    return text;
}

static bool is_quotation_mark(utf8proc_int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    return code == '"' || category == UTF8PROC_CATEGORY_PI || category == UTF8PROC_CATEGORY_PF ||
           code == 0x201e || code == 0xff02 || code == 0x2033 ||
           (code >= 0x301d && code <= 0x301f) || (code >= 0x300c && code <= 0x300f);
}

// The last are tags, which spell out text that a language model reads and a person cannot see.
static bool is_blank(utf8proc_int32_t code)
{
    return code == ' ' || text_moves_the_cursor(code) || (code >= 0xe0000 && code <= 0xe007f);
}

const char *voice_clean_whole(struct voice *voice, struct text shown)
{
    struct buffer out = {0};
    bool gap = false;
    utf8proc_int32_t code;
    for (utf8proc_ssize_t at = 0, size;
         at < (utf8proc_ssize_t)shown.size &&
         (size = utf8proc_iterate((const uint8_t *)shown.data + at,
                                  (utf8proc_ssize_t)shown.size - at, &code)) > 0;
         at += size) {
        if (!is_blank(code)) {
            buffer_add(&out, text_of(gap && out.size > 0 ? " " : ""));
            buffer_add(&out, is_quotation_mark(code)
                                 ? text_of("'")
                                 : (struct text){shown.data + at, (size_t)size});
        }
        gap = is_blank(code);
    }
    return keep_and_close(voice, &out);
}

const char *voice_clean(struct voice *voice, struct text text)
{
    struct text shown = text_cut(text, CLEAN_MAX_BYTES);
    const char *clean = voice_clean_whole(voice, shown);
    return shown.size < text.size ? voice_print(voice, "%s" ELLIPSIS, clean) : clean;
}

const char *voice_spell(struct voice *voice, term_id term)
{
    return voice_clean(voice, terms_text(&voice->world->terms, term));
}

const char *voice_quote(struct voice *voice, struct text text)
{
    return say(voice, quote, voice_clean(voice, text));
}

struct quotation_marks voice_quotation_marks(struct voice *voice)
{
    const char *marks = say(voice, quote, NPC_I);
    const char *inside = strchr(marks, NPC_I[0]);
    return (struct quotation_marks){
        voice_keep(voice, (struct text){marks, inside ? (size_t)(inside - marks) : 0}),
        inside ? inside + 1 : ""};
}

// A plural that has no choice of its own takes the last.
static struct text choose(struct text choices, enum agreement agreement, bool is_past)
{
    size_t count = 1;
    for (size_t i = 0; is_past && i < choices.size; i++)
        count += choices.data[i] == '|';
    unsigned wanted =
        count > PRESENT_CHOICES ? PRESENT_CHOICES + (agreement == AGREE_PLURAL) : agreement;
    for (unsigned skipped = 0;; skipped++) {
        const char *bar = memchr(choices.data, '|', choices.size);
        size_t size = bar ? (size_t)(bar - choices.data) : choices.size;
        if (!bar || skipped == wanted)
            return (struct text){choices.data, size};
        choices = (struct text){bar + 1, choices.size - size - 1};
    }
}

static struct text slot_value(struct text name, const char *slots, const char *const *values,
                              size_t count)
{
    static const char *const marks[] = {NPC_I, NPC_ME, NPC_MY};
    int number = slot_number("I me my", name);
    if (number >= 0)
        return text_of(marks[number]);
    number = slot_number(slots, name);
    return text_of(number >= 0 && (size_t)number < count && values[number] ? values[number] : "");
}

bool voice_believes_dead(const struct voice *voice, term_id id)
{
    return id && deaths_believes(voice->world, voice->npc, id);
}

const char *voice_fill_about(struct voice *voice, term_id about, const char *phrase,
                             const char *slots, enum agreement agreement, const char *const *values,
                             size_t count)
{
    bool is_past = voice_believes_dead(voice, about);
    struct buffer out = {0};
    while (*phrase) {
        size_t plain = strcspn(phrase, "{[");
        if (!strpbrk(phrase + plain, "}]")) // a name in a task's phrase may hold a stray bracket
            plain = strlen(phrase);
        buffer_add(&out, (struct text){phrase, plain});
        phrase += plain;
        if (!*phrase)
            break;
        struct text inside = {phrase + 1, strcspn(phrase + 1, "}]")};
        struct text value = *phrase == '[' ? choose(inside, agreement, is_past)
                                           : slot_value(inside, slots, values, count);
        phrase = inside.data + inside.size + 1;
        buffer_add(&out, value);
        if (out.size == 0)
            phrase += strspn(phrase, ", ");
        else if (value.size == 0 && out.data[out.size - 1] == ' ' && strchr(" ,.:;", *phrase))
            out.size--;
    }
    return keep_and_close(voice, &out);
}

const char *voice_fill(struct voice *voice, const char *phrase, const char *slots,
                       enum agreement agreement, const char *const *values, size_t count)
{
    return voice_fill_about(voice, 0, phrase, slots, agreement, values, count);
}

const char *voice_say_about(struct voice *voice, term_id about, enum agreement agreement,
                            enum wording wording, const char *const *values, size_t count)
{
    return voice_fill_about(voice, about, phrasebook_wording(voice->book, wording),
                            wording_slots(wording), agreement, values, count);
}

const char *voice_say(struct voice *voice, enum agreement agreement, enum wording wording,
                      const char *const *values, size_t count)
{
    return voice_say_about(voice, 0, agreement, wording, values, count);
}

const char *voice_number(struct voice *voice, int64_t number)
{
    const char *spelt = word(voice, numbers);
    for (int64_t each = 1; *spelt && each <= number; each++) {
        size_t size = strcspn(spelt, ",");
        if (each == number)
            return voice_keep(voice, (struct text){spelt, size});
        spelt += size + strspn(spelt + size, ", ");
    }
    return voice_print(voice, "%" PRId64, number);
}

const char *voice_list(struct voice *voice, const char *const *items, size_t count)
{
    if (count == 0)
        return "";
    // Items that are lists themselves need a comma, to show where the last one starts.
    const char *joint = say(voice, and, NPC_I, NPC_I);
    joint = voice_keep(voice, (struct text){joint + (*joint != '\0'),
                                            (size_t)max_i64((int64_t)strlen(joint) - 2, 0)});
    bool nested = false;
    const char *list = items[0];
    for (size_t i = 0; i < count; i++) {
        nested |= *joint && strstr(items[i], joint);
        if (i > 0 && i + 1 < count)
            list = say(voice, comma, list, items[i]);
    }
    if (count == 1)
        return list;
    return nested ? say(voice, comma_and, list, items[count - 1])
                  : say(voice, and, list, items[count - 1]);
}

const char *voice_list_some(struct voice *voice, const char **items, size_t total, size_t most)
{
    size_t shown = voice_shown(total, most);
    if (shown < total)
        items[shown] = say(voice, others, voice_number(voice, (int64_t)(total - shown)));
    return voice_list(voice, items, shown + (shown < total));
}

struct predicate voice_list_predicates(struct voice *voice, const struct predicate *items,
                                       size_t count)
{
    struct predicate list;
    count = count < MAX_LISTED ? count : MAX_LISTED;
    for (enum form form = 0; form < FORM_COUNT; form++) {
        const char *texts[MAX_LISTED];
        for (size_t i = 0; i < count; i++)
            texts[i] = items[i].form[form];
        list.form[form] = voice_list(voice, texts, count);
    }
    return list;
}

static const char *next_sentence(struct voice *voice, const char *clause)
{
    const char *text = name_capitalised(voice, cast_resolve(voice, clause));
    bool is_stopped = ends_with(text, ".\"") || ends_with(text, "!\"") || ends_with(text, "?\"");
    return is_stopped ? text : say(voice, sentence, text);
}

const char *voice_finish(struct voice *voice, const char *clause)
{
    cast_forget(voice);
    return next_sentence(voice, clause);
}

void voice_note_told(struct voice *voice, struct told_list told)
{
    buffer_add(&voice->told,
               (struct text){(const char *)told.items, told.count * sizeof *told.items});
}

const char *voice_add(struct voice *voice, const char *clause, struct buffer *paragraph)
{
    if (paragraph->size > 0)
        buffer_add(paragraph, text_of(word(voice, between_sentences)));
    const char *sentence =
        paragraph->size > 0 ? next_sentence(voice, clause) : voice_finish(voice, clause);
    buffer_add(paragraph, text_of(sentence));
    return sentence;
}
