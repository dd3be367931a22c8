// Text that is pasted from a web page or a word processor has no-break spaces, which YAML and JSON
// take for letters.
#pragma once

#include "store/base.h"

// The text with plain spaces for those that are not inside a name or a string. It may be in `room`.
struct text spaces_make_plain(struct text text, struct buffer *room);
