#include "store/names/dictionary.h"

#include "store/base/varint.h"

#define USUAL_TERMS_A_ROW 200

void dictionary_close(struct dictionary *dictionary, struct terms *terms)
{
    const term_id *known = BUFFER_ITEMS(&dictionary->known, const term_id);
    for (size_t i = 0; i < BUFFER_COUNT(&dictionary->known, term_id); i++)
        terms_release(terms, known[i]);
    buffer_close(&dictionary->known);
    buffer_close(&dictionary->kinds);
}

void dictionary_hold_long_texts(const struct dictionary *dictionary, const struct terms *terms,
                                struct buffer *held)
{
    for (size_t i = 0; i < BUFFER_COUNT(&dictionary->known, term_id); i++) {
        struct term *term = terms_get(terms, BUFFER_ITEMS(&dictionary->known, const term_id)[i]);
        if (term_is_long(term))
            long_texts_hold(held, term);
    }
}

void dictionary_restart_journal(struct dictionary *dictionary, struct terms *terms)
{
    dictionary_close(dictionary, terms);
    dictionary->first_ticket = terms->last_ticket + 1;
}

struct dictionary dictionary_for_row(void)
{
    struct dictionary dictionary = {.numbers = keymap_of(USUAL_TERMS_A_ROW)};
    buffer_reserve(&dictionary.gaps, USUAL_TERMS_A_ROW * sizeof(size_t));
    return dictionary;
}

// Where the long texts belong in a row that leaves them out. With no `offsets`, it has them.
struct cuts {
    size_t *offsets, count;
};

static size_t size_in_row(const struct term *term, struct cuts cuts)
{
    return varint_size(term->size) + (cuts.offsets && term_is_long(term) ? 0 : term->size);
}

static uint8_t *put_text(uint8_t *at, const struct term *term, struct cuts cuts)
{
    return mempcpy(varint_put(at, term->size), term_text(term).data,
                   size_in_row(term, cuts) - varint_size(term->size));
}

// `added` is what the texts take.
static void insert_list(const struct dictionary *dictionary, const struct terms *terms,
                        struct buffer *row, size_t added, struct cuts cuts)
{
    const struct keymap *numbers = &dictionary->numbers;
    added += varint_size(numbers->count) + numbers->count;
    buffer_reserve(row, added);
    uint8_t *at = row->data + dictionary->list_place;
    memmove(at + added, at, row->size - dictionary->list_place);
    row->size += added;
    at = varint_put(at, numbers->count);
    for (uint32_t i = 0; i < numbers->count; i++) {
        const struct term *term = terms_get(terms, (term_id)numbers->keys[i]);
        *at++ = term->kind;
        at = put_text(at, term, cuts);
        if (cuts.offsets && term_is_long(term))
            *cuts.offsets++ = (size_t)(at - row->data);
    }
}

static void fill_gaps(const struct dictionary *dictionary, const struct terms *terms,
                      struct buffer *row, size_t added, struct cuts cuts)
{
    const struct keymap *numbers = &dictionary->numbers;
    buffer_reserve(row, added);
    size_t end = row->size;
    row->size += added;
    for (uint32_t i = numbers->count; i-- > 0;) {
        const struct term *term = terms_get(terms, (term_id)numbers->keys[i]);
        size_t gap = BUFFER_ITEMS(&dictionary->gaps, size_t)[i];
        memmove(row->data + gap + added, row->data + gap, end - gap);
        if (cuts.offsets && term_is_long(term))
            cuts.offsets[--cuts.count] = gap + added;
        added -= size_in_row(term, cuts);
        put_text(row->data + gap + added, term, cuts);
        end = gap;
    }
}

static void finish_row(struct dictionary *dictionary, struct terms *terms, struct buffer *row,
                       struct cuts cuts)
{
    const struct keymap *numbers = &dictionary->numbers;
    for (uint32_t i = 0; i < numbers->count; i++)
        term_prefetch(terms_get(terms, (term_id)numbers->keys[i]));
    size_t added = 0;
    for (uint32_t i = 0; i < numbers->count; i++)
        added += size_in_row(terms_get(terms, (term_id)numbers->keys[i]), cuts);
    (dictionary->list_place ? insert_list : fill_gaps)(dictionary, terms, row, added, cuts);
    keymap_close(&dictionary->numbers);
    buffer_close(&dictionary->gaps);
}

void dictionary_finish_row(struct dictionary *dictionary, struct terms *terms, struct buffer *row)
{
    finish_row(dictionary, terms, row, (struct cuts){0});
}

static void interleave(struct pieces *pieces, struct buffer *row, struct cuts cuts)
{
    size_t from = 0;
    for (size_t i = 0; i < cuts.count; from = cuts.offsets[i++]) {
        pieces_add(pieces, (struct text){buffer_text(row).data + from, cuts.offsets[i] - from});
        pieces_add(pieces, term_text(BUFFER_ITEMS(&pieces->long_texts, void *)[i]));
    }
    pieces_add(pieces, (struct text){buffer_text(row).data + from, row->size - from});
    pieces_keep(pieces, row);
}

void dictionary_finish_row_apart(struct dictionary *dictionary, struct terms *terms,
                                 struct buffer *row, struct pieces *pieces)
{
    const struct keymap *numbers = &dictionary->numbers;
    for (uint32_t i = 0; terms->prose_bytes > 0 && i < numbers->count; i++) {
        struct term *term = terms_get(terms, (term_id)numbers->keys[i]);
        if (term_is_long(term))
            long_texts_hold(&pieces->long_texts, term);
    }
    struct cuts cuts = {.count = BUFFER_COUNT(&pieces->long_texts, void *)};
    cuts.offsets = heap_resize(NULL, NULL, cuts.count * sizeof *cuts.offsets);
    finish_row(dictionary, terms, row, cuts);
    if (cuts.offsets)
        interleave(pieces, row, cuts);
    heap_free(NULL, cuts.offsets);
}
