#include "client/play/looks.h"

#include "client/play/words.h"

#include <string.h>

#define MOST_ADJECTIVES 8

// A feature belongs to the part with which its name starts.
static const struct part {
    const char *stem, *noun, *other_nouns;
    bool takes_article;
} parts[] = {
    {"hair_", "hair", "hair|haired"},
    {"glasses", "glasses", "glasses|spectacles|specs"},
    {"eye_", "eyes", "eyes|eye|eyed"},
    {"complexion", "complexion", "complexion|skin|skinned", true},
    {"eyebrow_", "eyebrows", "eyebrows|eyebrow|brows"},
    {"hairline", "hairline", "hairline", true},
    {"freckles", "freckles", "freckles"},
    {"birthmark", "birthmark", "birthmark", true},
    {"head_", "head", "head|face", true},
    {"nose_", "nose", "nose", true},
    {"mouth_", "mouth", "mouth", true},
    {"lips", "lips", "lips"},
    {"ear_", "ears", "ears"},
    {"chin_", "chin", "chin", true},
};

static const struct {
    const char *value, *words;
} synonyms[] = {
    {"none", "no|without"},  {"blond", "blonde"},     {"grey", "gray"},
    {"red", "ginger"},       {"large", "big"},        {"small", "little"},
    {"bushy", "thick"},      {"medium", "average"},   {"many", "lots of"},
    {"wire", "wire-rimmed"}, {"horn-rimmed", "horn"}, {"shoulder-length", "shoulder"},
};

static const char fillers[] = "a|also|an|and|are|be|cut|dye|had|has|have|he|her|his|is|it|lover|"
                              "make|man|my|on|pair of|secret|"
                              "set|shaped|she|sized|some|somebody|someone|that|the|their|they|to|"
                              "very|was|wear|wears|were|with|"
                              "woman|wore";

static bool is_of(int feature, const struct part *part)
{
    return strncmp(features[feature].name, part->stem, strlen(part->stem)) == 0;
}

const char *looks_noun(int feature)
{
    const struct part *part = parts;
    while (!is_of(feature, part))
        part++;
    return part->noun;
}

struct face looks_blank(void)
{
    struct face face;
    for (int i = 0; i < FEATURE_COUNT; i++)
        face.values[i] = NONE;
    return face;
}

int looks_count(const struct face *description)
{
    int count = 0;
    for (int i = 0; i < FEATURE_COUNT; i++)
        count += description->values[i] != NONE;
    return count;
}

// ---- Writing ----

static void put_adjective(FILE *out, int feature, const char *value)
{
    const char *name = features[feature].name;
    if (strcmp(value, "none") == 0)
        fputs("no ", out);
    else if (strcmp(value, "few") == 0)
        fputs("a few ", out);
    else if (strcmp(value, "almond") == 0)
        fputs("almond-shaped ", out);
    else if (strcmp(value, "medium") == 0)
        fputs(strstr(name, "size") ? "medium-sized " : "average ", out);
    else
        fprintf(out, strstr(name, "spacing") ? "%s-set " : "%s ", value);
}

// Gives the part's described features in the order in which they are said, with the colour last.
static int find_described(const struct face *description, const struct part *part, int *found)
{
    int count = 0;
    for (int colours = 0; colours < 2; colours++) {
        for (int i = 0; i < FEATURE_COUNT; i++) {
            if (description->values[i] != NONE && is_of(i, part) &&
                (strstr(features[i].name, "colour") != NULL) == colours)
                found[count++] = i;
        }
    }
    return count;
}

void looks_put(FILE *out, const struct face *description)
{
    int found[FEATURE_COUNT];
    int total = 0;
    for (int i = 0; i < LENGTH_OF(parts); i++)
        total += find_described(description, &parts[i], found) > 0;
    for (int i = 0, done = 0; i < LENGTH_OF(parts); i++) {
        int count = find_described(description, &parts[i], found);
        if (count == 0)
            continue;
        fputs(words_joint(done++, total), out);
        const char *first = face_value(description, found[0]);
        if (parts[i].takes_article && strcmp(first, "none") != 0)
            fputs(strchr("aeiou", *first) ? "an " : "a ", out);
        for (int j = 0; j < count; j++)
            put_adjective(out, found[j], face_value(description, found[j]));
        fputs(parts[i].noun, out);
    }
}

void looks_put_one(FILE *out, int feature, int value)
{
    struct face description = looks_blank();
    description.values[feature] = value;
    looks_put(out, &description);
}

static void put_choices(FILE *out, const struct part *part)
{
    const char *before = "";
    for (int i = 0; i < FEATURE_COUNT; i++) {
        for (int j = 0; is_of(i, part) && j < feature_count_values(i); j++) {
            const char *value = features[i].values[j];
            fprintf(out, "%s%s", j ? ", " : before, strcmp(value, "none") == 0 ? "no" : value);
            before = "; ";
        }
    }
}

void looks_put_vocabulary(FILE *out)
{
    for (int i = 0; i < LENGTH_OF(parts); i++) {
        fprintf(out, "  %-11s ", parts[i].noun);
        put_choices(out, &parts[i]);
        fputc('\n', out);
    }
}

// ---- Reading ----

static const struct part *take_noun(const char **line)
{
    for (int i = 0; i < LENGTH_OF(parts); i++) {
        if (words_take(line, parts[i].other_nouns))
            return &parts[i];
    }
    return NULL;
}

// A synonym may start a value, or a value a synonym, so the longer one wins.
static const char *take_adjective(const char **line)
{
    const char *start = *line, *value = NULL;
    for (int i = 0; i < FEATURE_COUNT && !value; i++) {
        for (int j = 0; j < feature_count_values(i) && !value; j++)
            value = words_take(line, features[i].values[j]) ? features[i].values[j] : NULL;
    }
    for (int i = 0; i < LENGTH_OF(synonyms); i++) {
        const char *rest = start;
        if (words_take(&rest, synonyms[i].words) && rest > *line) {
            *line = rest;
            value = synonyms[i].value;
        }
    }
    return value;
}

static bool apply(struct face *description, const struct part *part, const char *adjective)
{
    for (int i = 0; i < FEATURE_COUNT; i++) {
        int value = is_of(i, part) ? feature_find_value(i, adjective) : NONE;
        if (value != NONE) {
            description->values[i] = value;
            return true;
        }
    }
    return false;
}

static bool explain(const struct part *part, char problem[LOOKS_PROBLEM_SIZE])
{
    FILE *out = fmemopen(problem, LOOKS_PROBLEM_SIZE, "w");
    if (!out)
        return false;
    if (part) {
        fprintf(out, "The words for %s%s are: ", part->takes_article ? "a " : "", part->noun);
        put_choices(out, part);
        fputc('.', out);
    } else {
        fputs("Describe a face, as in \"short red hair and a hooked nose\". `help looks` lists "
              "the words.",
              out);
    }
    fclose(out);
    return false;
}

// The noun that an unknown word was probably meant for.
static const struct part *next_noun(const char *line, const struct part *otherwise)
{
    const struct part *part;
    char word[WORD_SIZE];
    while (!(part = take_noun(&line)) && words_next(&line, word))
        continue;
    return part ? part : otherwise;
}

static bool leads_to_a_noun(const char *line)
{
    while (!take_noun(&line)) {
        if (!take_adjective(&line))
            return false;
    }
    return true;
}

// Adjectives go with the noun after them, unless the noun before them had none: "hair is red".
bool looks_read(const char *line, struct face *description, char problem[LOOKS_PROBLEM_SIZE])
{
    *description = looks_blank();
    const char *waiting[MOST_ADJECTIVES];
    int count = 0;
    const struct part *last = NULL, *undescribed = NULL;
    bool takes_more = false;
    while (!words_are_over(line)) {
        const struct part *part = take_noun(&line);
        const char *adjective = part ? NULL : take_adjective(&line);
        if (part) {
            if (undescribed)
                return explain(undescribed, problem);
            last = part;
            takes_more = count == 0;
            undescribed = takes_more ? part : NULL;
            while (count > 0) {
                if (!apply(description, part, waiting[--count]))
                    return explain(part, problem);
            }
        } else if (adjective && takes_more && (undescribed || !leads_to_a_noun(line)) &&
                   apply(description, last, adjective)) {
            undescribed = NULL;
        } else if (adjective && count < MOST_ADJECTIVES) {
            waiting[count++] = adjective;
        } else if (!words_take(&line, fillers)) {
            return explain(next_noun(line, last), problem);
        }
    }
    if (count > 0 || undescribed || !last)
        return explain(last, problem);
    return true;
}
