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

static uint8_t *put_text(uint8_t *at, struct text text)
{
    return mempcpy(varint_put(at, text.size), text.data, text.size);
}

// `added` is what the texts take.
static void insert_list(const struct dictionary *dictionary, const struct terms *terms,
                        struct buffer *row, size_t added)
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
        at = put_text(at, term_text(term));
    }
}

static void fill_gaps(const struct dictionary *dictionary, const struct terms *terms,
                      struct buffer *row, size_t added)
{
    const struct keymap *numbers = &dictionary->numbers;
    buffer_reserve(row, added);
    size_t end = row->size;
    row->size += added;
    for (uint32_t i = numbers->count; i-- > 0;) {
        struct text text = term_text(terms_get(terms, (term_id)numbers->keys[i]));
        size_t gap = BUFFER_ITEMS(&dictionary->gaps, size_t)[i];
        memmove(row->data + gap + added, row->data + gap, end - gap);
        added -= varint_size(text.size) + text.size;
        put_text(row->data + gap + added, text);
        end = gap;
    }
}

void dictionary_finish_row(struct dictionary *dictionary, struct terms *terms, struct buffer *row)
{
    const struct keymap *numbers = &dictionary->numbers;
    for (uint32_t i = 0; i < numbers->count; i++)
        term_prefetch(terms_get(terms, (term_id)numbers->keys[i]));
    size_t added = 0;
    for (uint32_t i = 0; i < numbers->count; i++) {
        size_t size = terms_get(terms, (term_id)numbers->keys[i])->size;
        added += varint_size(size) + size;
    }
    (dictionary->list_place ? insert_list : fill_gaps)(dictionary, terms, row, added);
    keymap_close(&dictionary->numbers);
    buffer_close(&dictionary->gaps);
}
