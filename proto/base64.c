#include "proto/base64.h"

#include <stdint.h>

size_t base64_encode(struct text bytes, char *letters)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = 0;
    for (size_t i = 0; i < bytes.size; i += 3) {
        uint32_t group = 0;
        for (size_t j = i; j < i + 3; j++)
            group = group << 8 | (j < bytes.size ? (unsigned char)bytes.data[j] : 0U);
        for (size_t j = 0; j < 4; j++)
            letters[size++] =
                (char)(i + j <= bytes.size ? alphabet[group >> (18 - 6 * j) & 63] : '=');
    }
    return size;
}

static int sextet_of(char letter)
{
    if (letter >= 'A' && letter <= 'Z')
        return letter - 'A';
    if (letter >= 'a' && letter <= 'z')
        return 26 + letter - 'a';
    if (letter >= '0' && letter <= '9')
        return 52 + letter - '0';
    if (letter == '+' || letter == '-')
        return 62;
    return letter == '/' || letter == '_' ? 63 : -1;
}

size_t base64_decode(struct text letters, char *bytes)
{
    size_t size = 0;
    uint32_t bits = 0;
    unsigned bit_count = 0;
    for (size_t i = 0; i < letters.size; i++) {
        char letter = letters.data[i];
        if (letter == '=' || letter == '\n' || letter == '\r')
            continue;
        if (sextet_of(letter) < 0)
            return 0;
        bits = bits << 6 | (uint32_t)sextet_of(letter);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[size++] = (char)(bits >> bit_count);
        }
    }
    return size;
}
