#include "store/language/render/portrait.h"

#include "store/language/render/fact.h"
#include "store/mind/belief/deaths.h"
#include "store/mind/belief/inquiry.h"
#include <stdlib.h>

struct line *lines_add(struct buffer *lines, const char *clause, double score)
{
    struct line line = {clause, score, BUFFER_COUNT(lines, struct line)};
    BUFFER_PUSH(lines, line);
    return BUFFER_ITEMS(lines, struct line) + line.number;
}

static int best_first(const void *first, const void *second)
{
    const struct line *a = first;
    const struct line *b = second;
    return a->score != b->score ? ORDER(b->score, a->score) : ORDER(a->number, b->number);
}

void lines_sort(struct buffer *lines)
{
    if (lines->size > 0)
        qsort(lines->data, BUFFER_COUNT(lines, struct line), sizeof(struct line), best_first);
}

void lines_put(struct voice *voice, const struct buffer *lines, size_t most, struct buffer *out)
{
    for (size_t i = 0; i < BUFFER_COUNT(lines, struct line) && i < most; i++) {
        voice_add(voice, BUFFER_ITEMS(lines, const struct line)[i].clause, out);
        voice_note_told(voice, BUFFER_ITEMS(lines, const struct line)[i].told);
    }
}

#define MAX_FACETS 256
#define FACTS_A_SENTENCE 4
#define SURE_STRENGTH 2.5

// How the NPC knows, as it recalls.
struct ground {
    enum {
        GROUND_SURE,
        GROUND_UNSURE,
        GROUND_TOLD
    } kind;
    term_id source;
    int64_t t;
};

struct fact {
    struct fact_words words;
    struct ground ground;
    double weight;
    size_t number;
    term_id attr;
    bool is_told;
};

static struct ground ground_of(const struct facet *facet)
{
    struct ground ground = {GROUND_SURE};
    for (unsigned i = 0; i < facet->piece_count; i++) {
        struct evidence piece = evidence_as_recalled(facet->pieces[i]);
        if (piece.candidate != 0 || piece.type == EVIDENCE_RETELLING)
            continue;
        if (!evidence_is_hearsay(piece.type)) {
            ground = (struct ground){GROUND_SURE};
            break;
        }
        if (ground.kind != GROUND_TOLD)
            ground = (struct ground){GROUND_TOLD, piece.source, piece.t};
    }
    if (ground.kind == GROUND_SURE && facet->candidates[0].strength < SURE_STRENGTH &&
        !(facet->flags & FACET_PINNED))
        ground.kind = GROUND_UNSURE;
    return ground;
}

static double salience_of(const struct world *world, term_id attr)
{
    const struct attribute_table *table = &world->rules->attributes;
    const struct attribute_rule *rule = named_rules_find(
        table->items, table->count, sizeof *table->items, rule_name_of(&world->terms, attr));
    return rule ? rule->salience : table->otherwise.salience;
}

// Which of a subject's facts are wanted. Whatever is empty leaves none out.
struct choice {
    struct text attr;
    const struct period *told_in;
};

// That somebody is alive is only worth saying as news, and a death is told ahead of all else.
static bool is_told_apart(const struct voice *voice, term_id subject, const struct facet *facet)
{
    const struct terms *terms = &voice->world->terms;
    return text_equal(terms_text(terms, facet->attr), DEAD) &&
           (voice_believes_dead(voice, subject) ||
            text_equal(terms_text(terms, facet_value(facet)), text_of("false")));
}

// A list's members come one after another, and make one fact.
static void read_facts(struct voice *voice, term_id subject, struct choice choice,
                       struct buffer *facts)
{
    struct shortlist page =
        inquiry_beliefs(voice->world, voice->npc,
                        &(struct belief_query){subject, choice.attr, .limit = MAX_FACETS - 1});
    const struct belief *beliefs = shortlist_items(&page);
    term_id values[MAX_FACETS];
    uint32_t count = 0;
    for (size_t i = 0; i < page.count; i++) {
        struct facet facet;
        belief_read(voice->world, &beliefs[i], &facet);
        values[count++] = facet_value(&facet);
        if (i + 1 < page.count &&
            text_equal(beliefs[i].position.attr, beliefs[i + 1].position.attr))
            continue;
        struct fact fact = {
            fact_words_of(voice, subject, facet.attr, (struct term_list){values, count}),
            ground_of(&facet), .number = i, .attr = facet.attr};
        fact.weight = fact.words.weight * sqrt(salience_of(voice->world, facet.attr)) *
                      (facet.flags & FACET_PINNED        ? 2
                       : fact.ground.kind == GROUND_SURE ? 1
                                                         : 0.8);
        if (fact.words.text &&
            (choice.attr.data || choice.told_in || !is_told_apart(voice, subject, &facet)))
            BUFFER_PUSH(facts, fact);
        count = 0;
    }
    shortlist_close(&page);
}

static int weightiest_first(const void *first, const void *second)
{
    const struct fact *a = first;
    const struct fact *b = second;
    return a->weight != b->weight ? ORDER(b->weight, a->weight) : ORDER(a->number, b->number);
}

static bool goes_with(const struct fact *a, const struct fact *b)
{
    return b->words.text &&
           (a->number == b->number || !(a->words.stands_alone || b->words.stands_alone)) &&
           a->words.shape == b->words.shape && a->ground.kind == b->ground.kind &&
           a->ground.source == b->ground.source;
}

// Uses up every trait that can share a noun with the first. `gender` and `sex` need not both be
// said.
static const char *take_traits(struct voice *voice, term_id subject, struct fact *fact,
                               const struct fact *end)
{
    const struct fact first = *fact;
    const char *traits[BEING_COUNT] = {0};
    bool has_noun = false;
    for (const struct fact *each = fact; each < end; each++)
        has_noun |= each->words.trait >= BEING_RACE && goes_with(&first, each);
    for (struct fact *each = fact; each < end; each++) {
        const char **slot = &traits[each->words.trait];
        if (each->words.trait == BEING_NONE || !goes_with(&first, each) ||
            (!has_noun && each->words.trait != first.words.trait) ||
            (*slot && strcmp(*slot, each->words.text) != 0))
            continue;
        *slot = each->words.text;
        each->words.text = NULL;
        each->is_told = true;
    }
    return say_about(voice, subject, name_of(voice, subject, ROLE_ACTOR).agreement, is,
                     being_of(voice, traits));
}

// "Is a miller and is married" becomes "is a miller and married".
static size_t share_the_verb(struct voice *voice, term_id subject, const char **texts, size_t count)
{
    enum agreement agreement = name_of(voice, subject, ROLE_ACTOR).agreement;
    const char *verb = say_about(voice, subject, agreement, is, NPC_I);
    if (!ends_with(verb, " " NPC_I))
        return count;
    size_t size = strlen(verb) - 1;
    const char *rests[FACTS_A_SENTENCE];
    size_t shared = 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (strncmp(texts[i], verb, size) == 0)
            rests[shared++] = texts[i] + size;
        else
            texts[kept++] = texts[i];
    }
    if (shared == 0)
        return count;
    memmove(texts + 1, texts, kept * sizeof *texts);
    texts[0] = say_about(voice, subject, agreement, is, voice_list(voice, rests, shared));
    return kept + 1;
}

// Uses up the fact, and any others about the same noun: "long wavy red hair".
static const char *take(struct voice *voice, term_id subject, struct fact *fact,
                        const struct fact *end)
{
    if (fact->words.trait != BEING_NONE)
        return take_traits(voice, subject, fact, end);
    const struct fact first = *fact;
    const char *adjectives = NULL;
    for (unsigned rank = 0; first.words.noun && rank < 16; rank++) {
        for (struct fact *each = fact; each < end; each++) {
            if (!goes_with(&first, each) || !each->words.noun || each->words.rank != rank ||
                strcmp(each->words.noun, first.words.noun) != 0)
                continue;
            adjectives = adjectives ? voice_print(voice, "%s %s", adjectives, each->words.text)
                                    : each->words.text;
            each->words.text = NULL;
            each->is_told = true;
        }
    }
    fact->words.text = NULL;
    fact->is_told = true;
    return adjectives ? fact_feature(voice, adjectives, first.words.noun) : first.words.text;
}

static const char *clause_of_facts(struct voice *voice, term_id subject, enum fact_shape shape,
                                   const char *list)
{
    struct name who = name_of(voice, subject, ROLE_ACTOR);
    if (shape == FACT_FEATURE)
        list = say_about(voice, subject, who.agreement, has, list);
    return shape == FACT_CLAUSE ? list : say_of(voice, who.agreement, fact, who.text, list);
}

// Those that have been taken since the last call.
static struct told_list collect_told(struct voice *voice, term_id subject, struct fact *all,
                                     size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += all[i].is_told;
    struct told *told = buffer_new_block(&voice->blocks, (size + 1) * sizeof *told);
    for (size_t i = 0, at = 0; i < count; i++) {
        if (all[i].is_told)
            told[at++] = (struct told){0, subject, all[i].attr};
        all[i].is_told = false;
    }
    return (struct told_list){told, size};
}

static bool was_told(const struct voice *voice, struct ground ground, const struct period *period)
{
    return ground.kind == GROUND_TOLD &&
           period_overlaps(period, &voice->world->rules->calendar, ground.t, ground.t + 1);
}

static void add_facts(struct voice *voice, term_id subject, double score, struct choice choice,
                      struct buffer *lines)
{
    struct buffer facts = {0};
    read_facts(voice, subject, choice, &facts);
    struct fact *all = BUFFER_ITEMS(&facts, struct fact);
    size_t count = BUFFER_COUNT(&facts, struct fact);
    if (count > 0)
        qsort(all, count, sizeof *all, weightiest_first);
    for (size_t i = 0; choice.told_in && i < count; i++)
        all[i].words.text =
            was_told(voice, all[i].ground, choice.told_in) ? all[i].words.text : NULL;
    for (size_t i = 0; i < count; i++) {
        const struct fact first = all[i];
        if (!first.words.text)
            continue;
        const char *texts[FACTS_A_SENTENCE];
        size_t taken = 0;
        size_t most = first.words.shape == FACT_CLAUSE ? FACTS_A_SENTENCE / 2 : FACTS_A_SENTENCE;
        for (size_t j = i; j < count && taken < most; j++) {
            if (goes_with(&first, &all[j]))
                texts[taken++] = take(voice, subject, &all[j], all + count);
        }
        if (first.words.shape == FACT_PREDICATE)
            taken = share_the_verb(voice, subject, texts, taken);
        const char *clause =
            clause_of_facts(voice, subject, first.words.shape, voice_list(voice, texts, taken));
        struct name source = name_of(voice, first.ground.source, ROLE_ACTOR);
        if (first.ground.kind == GROUND_TOLD)
            clause = say_of(voice, source.agreement, hearsay, source.text, clause);
        else if (first.ground.kind == GROUND_UNSURE)
            clause = say(voice, unsure, clause);
        lines_add(lines, clause, score * 2 * first.weight / (1 + first.weight))->told =
            collect_told(voice, subject, all, count);
    }
    buffer_close(&facts);
}

void portrait_beliefs(struct voice *voice, term_id subject, double score, struct buffer *lines)
{
    add_facts(voice, subject, score, (struct choice){0}, lines);
}

void portrait_hearsay(struct voice *voice, term_id subject, const struct period *period,
                      struct buffer *lines)
{
    add_facts(voice, subject, 1, (struct choice){.told_in = period}, lines);
}

const char *portrait_belief(struct voice *voice, term_id subject, struct text attr)
{
    struct buffer lines = {0};
    add_facts(voice, subject, 1, (struct choice){attr}, &lines);
    const char *clause = lines.size > 0 ? BUFFER_ITEMS(&lines, struct line)->clause : NULL;
    buffer_close(&lines);
    return clause;
}

struct told_list portrait_told(struct voice *voice, term_id subject, struct text attr)
{
    struct told *told = buffer_new_block(&voice->blocks, sizeof *told);
    *told = (struct told){0, subject, terms_find(&voice->world->terms, TERM_LABEL, attr)};
    return (struct told_list){told, 1};
}

const char *portrait_death(struct voice *voice, term_id subject)
{
    return voice_believes_dead(voice, subject) ? portrait_belief(voice, subject, DEAD) : NULL;
}

const char *portrait_fact(struct voice *voice, term_id subject, term_id attr, term_id value)
{
    struct fact fact = {fact_words_of(voice, subject, attr, (struct term_list){&value, 1})};
    if (fact.words.text)
        return clause_of_facts(voice, subject, fact.words.shape,
                               take(voice, subject, &fact, &fact + 1));
    struct words name = words_of_term(voice, attr);
    return say_of(voice, AGREE_THIRD, attribute,
                  name_possessive(voice, name_of(voice, subject, ROLE_ACTOR)),
                  words_joined(voice, &name), say(voice, quote, voice_spell(voice, value)));
}
