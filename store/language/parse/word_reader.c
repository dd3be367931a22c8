#include "store/language/parse/word_reader.h"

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

void word_reader_init(struct word_reader *reader, struct text typed)
{
    *reader = (struct word_reader){0};
    reader->rest = normalise(typed, &reader->words);
}

void word_reader_close(struct word_reader *reader)
{
    buffer_close(&reader->words);
    buffer_close(&reader->scratch);
}

static bool take_exactly(struct word_reader *reader, struct text words)
{
    struct text rest = reader->rest;
    if (words.size == 0 || words.size > rest.size ||
        memcmp(rest.data, words.data, words.size) != 0 ||
        (words.size < rest.size && rest.data[words.size] != ' '))
        return false;
    size_t taken = words.size + (words.size < rest.size);
    reader->rest = (struct text){rest.data + taken, rest.size - taken};
    return true;
}

// Most tries fail on the first letters, and need no folding to tell.
static bool could_come_next(const struct word_reader *reader, const char *words)
{
    size_t at = 0;
    for (; at < reader->rest.size && isalpha((unsigned char)words[at]); at++) {
        if (tolower((unsigned char)words[at]) != reader->rest.data[at])
            return false;
    }
    return reader->rest.size > 0;
}

bool word_reader_take(struct word_reader *reader, const char *words)
{
    return could_come_next(reader, words) &&
           take_exactly(reader, normalise(text_of(words), &reader->scratch));
}

bool word_reader_take_plural(struct word_reader *reader, const char *words)
{
    if (!could_come_next(reader, words))
        return false;
    normalise(text_of(words), &reader->scratch);
    buffer_add(&reader->scratch, text_of("s"));
    return take_exactly(reader, buffer_text(&reader->scratch));
}

static bool take_digits(struct word_reader *reader, int64_t *number)
{
    struct text digits = {reader->rest.data, 0};
    for (*number = 0; digits.size < reader->rest.size && digits.size < MAX_DIGITS &&
                      isdigit((unsigned char)digits.data[digits.size]);
         digits.size++)
        *number = *number * 10 + (digits.data[digits.size] - '0');
    return take_exactly(reader, digits);
}

// The place in `words` of the one that comes next, or -1.
static int64_t take_one_of(struct word_reader *reader, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (word_reader_take(reader, words[i]))
            return (int64_t)i;
    }
    return -1;
}

static int64_t take_below_hundred(struct word_reader *reader)
{
    int64_t ten = take_one_of(reader, tens, COUNT_OF(tens));
    if (ten >= 0)
        return 20 + 10 * ten + 1 + take_one_of(reader, units + 1, 9);
    return word_reader_take(reader, "a") ? 1 : take_one_of(reader, units, COUNT_OF(units));
}

// "N hundred and M", or the same with any other scale, where `take_part` reads N and M.
static int64_t take_scaled(struct word_reader *reader, int64_t (*take_part)(struct word_reader *),
                           const char *scale_name, int64_t scale)
{
    int64_t number = take_part(reader);
    if (number < 0 || !word_reader_take(reader, scale_name))
        return number;
    word_reader_take(reader, "and");
    return number * scale + max_i64(take_part(reader), 0);
}

static int64_t take_below_thousand(struct word_reader *reader)
{
    return take_scaled(reader, take_below_hundred, "hundred", 100);
}

bool word_reader_take_number(struct word_reader *reader, int64_t *number)
{
    if (take_digits(reader, number))
        return true;
    *number = take_scaled(reader, take_below_thousand, "thousand", 1000);
    return *number >= 0;
}

void words_put_number(struct buffer *out, int64_t number)
{
    if (number >= 0 && number <= LARGEST_SPELT)
        buffer_add(out, text_of(units[number]));
    else
        buffer_print(out, "%" PRId64, number);
}
