// Hints that GCC and Clang take. MSVC, which may compile libhearsay, goes without them.
#pragma once

#include <stdio.h>

#ifdef __GNUC__
#define HINTS(...) __attribute__((__VA_ARGS__))
#else
#define HINTS(...)
#endif

// For the few small functions that every token of every message passes through.
#define ALWAYS_INLINE inline HINTS(always_inline)

#ifdef __MINGW_PRINTF_FORMAT // plain `printf` would mean the dialect of Windows XP
#define LIKE_PRINTF(string, first) HINTS(format(__MINGW_PRINTF_FORMAT, string, first))
#else
#define LIKE_PRINTF(string, first) HINTS(format(printf, string, first))
#endif
