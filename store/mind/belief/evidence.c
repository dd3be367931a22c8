#include "store/mind/belief/evidence.h"

const char *const evidence_names[EVIDENCE_TYPE_COUNT] = {
    [EVIDENCE_REFLECTION] = "reflection",
    [EVIDENCE_OBSERVATION] = "observation",
    [EVIDENCE_TRANSFERENCE] = "transference",
    [EVIDENCE_CONFABULATION] = "confabulation",
    [EVIDENCE_LIE] = "lie",
    [EVIDENCE_STATEMENT] = "statement",
    [EVIDENCE_EAVESDROPPING] = "eavesdropping",
    [EVIDENCE_MUTATION] = "mutation",
    [EVIDENCE_FORGETTING] = "forgetting",
    [EVIDENCE_RETELLING] = "retelling",
    [EVIDENCE_IMPLANT] = "implant",
};

struct evidence evidence_in_truth(struct evidence piece)
{
    if (evidence_is_lapse(piece.type)) {
        piece.t = piece.origin.t;
        piece.source = piece.place = 0;
    }
    return piece;
}

struct evidence evidence_as_recalled(struct evidence piece)
{
    piece.type = piece.recalled_type;
    return piece;
}
