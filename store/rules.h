// For the server: reading, checking and listing rules.
#pragma once

#include "store/rules/rule_table.h"
