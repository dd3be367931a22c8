#include "store/words/phrase.h"

#include "store/base/number.h"

#include <ctype.h>
#include <inttypes.h>

#define MAX_DIGITS 16
#define LARGEST_SPELT 12

static const char *const units[] = {
    "zero",     "one",     "two",     "three",     "four",     "five",     "six",
    "seven",    "eight",   "nine",    "ten",       "eleven",   "twelve",   "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
};
static const char *const tens[] = {"twenty", "thirty",  "forty",  "fifty",
                                   "sixty",  "seventy", "eighty", "ninety"};

static struct text normalise(struct text typed, struct buffer *out)
{
    text_fold(typed, out);
    size_t size = 0;
    for (size_t i = 0; i < out->size; i++) {
        uint8_t byte = out->data[i];
        // Dropping a minus sign would turn a number that makes no sense into one that does.
        bool is_sign = byte == '-' && i + 1 < out->size && isdigit(out->data[i + 1]);
        if (byte >= 0x80 || isalnum(byte) || is_sign)
            out->data[size++] = byte;
        else if (size > 0 && out->data[size - 1] != ' ')
            out->data[size++] = ' ';
    }
    out->size = size - (size > 0 && out->data[size - 1] == ' ');
    return buffer_text(out);
}

void phrase_init(struct phrase *phrase, struct text typed)
{
    *phrase = (struct phrase){0};
    phrase->rest = normalise(typed, &phrase->words);
}

void phrase_close(struct phrase *phrase)
{
    buffer_close(&phrase->words);
    buffer_close(&phrase->scratch);
}

static bool take_exactly(struct phrase *phrase, struct text words)
{
    struct text rest = phrase->rest;
    if (words.size == 0 || words.size > rest.size ||
        memcmp(rest.data, words.data, words.size) != 0 ||
        (words.size < rest.size && rest.data[words.size] != ' '))
        return false;
    size_t taken = words.size + (words.size < rest.size);
    phrase->rest = (struct text){rest.data + taken, rest.size - taken};
    return true;
}

bool phrase_take(struct phrase *phrase, const char *words)
{
    // Most tries fail on the first letter, and need no folding to tell.
    if (phrase->rest.size == 0 ||
        (isalpha((unsigned char)*words) && tolower((unsigned char)*words) != *phrase->rest.data))
        return false;
    return take_exactly(phrase, normalise(text_of(words), &phrase->scratch));
}

bool phrase_take_plural(struct phrase *phrase, const char *words)
{
    normalise(text_of(words), &phrase->scratch);
    buffer_add(&phrase->scratch, text_of("s"));
    return take_exactly(phrase, buffer_text(&phrase->scratch));
}

static bool take_digits(struct phrase *phrase, int64_t *number)
{
    struct text digits = {phrase->rest.data, 0};
    for (*number = 0; digits.size < phrase->rest.size && digits.size < MAX_DIGITS &&
                      isdigit((unsigned char)digits.data[digits.size]);
         digits.size++)
        *number = *number * 10 + (digits.data[digits.size] - '0');
    return take_exactly(phrase, digits);
}

// The place in `words` of the one that comes next, or -1.
static int64_t take_one_of(struct phrase *phrase, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (phrase_take(phrase, words[i]))
            return (int64_t)i;
    }
    return -1;
}

static int64_t take_below_hundred(struct phrase *phrase)
{
    int64_t ten = take_one_of(phrase, tens, COUNT_OF(tens));
    if (ten >= 0)
        return 20 + 10 * ten + 1 + take_one_of(phrase, units + 1, 9);
    return phrase_take(phrase, "a") ? 1 : take_one_of(phrase, units, COUNT_OF(units));
}

// "N hundred and M", or the same with any other scale, where `take_part` reads N and M.
static int64_t take_scaled(struct phrase *phrase, int64_t (*take_part)(struct phrase *),
                           const char *scale_name, int64_t scale)
{
    int64_t number = take_part(phrase);
    if (number < 0 || !phrase_take(phrase, scale_name))
        return number;
    phrase_take(phrase, "and");
    return number * scale + max_i64(take_part(phrase), 0);
}

static int64_t take_below_thousand(struct phrase *phrase)
{
    return take_scaled(phrase, take_below_hundred, "hundred", 100);
}

bool phrase_take_number(struct phrase *phrase, int64_t *number)
{
    if (take_digits(phrase, number))
        return true;
    *number = take_scaled(phrase, take_below_thousand, "thousand", 1000);
    return *number >= 0;
}

void phrase_put_number(struct buffer *out, int64_t number)
{
    if (number >= 0 && number <= LARGEST_SPELT)
        buffer_add(out, text_of(units[number]));
    else
        buffer_print(out, "%" PRId64, number);
}
