// For the server: questions and periods in English, and answers in words.
#pragma once

#include "store/engine/disclosure/answering.h"
#include "store/engine/disclosure/disclosure.h"
#include "store/language/parse/day_parts.h"
#include "store/language/parse/landmark.h"
#include "store/language/parse/thread.h"
#include "store/language/parse/tokens.h"
#include "store/language/parse/topic.h"
#include "store/language/parse/when.h"
#include "store/language/parse/word_reader.h"
#include "store/language/render/answer.h"
#include "store/language/render/brief.h"
#include "store/language/render/dating.h"
#include "store/language/render/story.h"
#include "store/language/reply/knowers.h"
#include "store/language/reply/reply.h"
#include "store/language/reply/world_search.h"
