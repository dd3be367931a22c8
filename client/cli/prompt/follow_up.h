// Lines that only make sense after an answer: "now in 15 sentences", "focus on the brigands".
#pragma once

#include "client/cli/prompt/session.h"

struct follow_up {
    enum {
        LENGTH_SAME,
        LENGTH_MORE,
        LENGTH_LESS
    } length;
    json_int_t sentences; // or -1
    const char *person;   // or NULL
    struct text subject;  // a focus, a period, or the one and then the other
    bool drops_focus;
    bool is_question_too; // it can be asked without an earlier answer
};

// False if the line is not one.
bool follow_up_read(struct text line, struct follow_up *follow_up);

// Tells the session's topic again, changed. False once the user has been told why not.
bool follow_up_answer(struct session *session, const struct follow_up *follow_up);

// What a story on the same matter as some other query would take. NULL if that had no NPC.
json_t *follow_up_topic(const struct session *session, const json_t *args);

// In "why did you do that?", "that" is what the last answer was about. Any other stays as it is.
json_t *follow_up_spell_out(const struct session *session, struct text question);
