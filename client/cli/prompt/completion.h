// What Tab offers at the prompt.
#pragma once

#include "client/cli/editor.h"

// The context is a `struct session`.
completer completion_of;
