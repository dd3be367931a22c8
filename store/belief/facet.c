#include "store/belief/facet.h"

void facet_init(struct facet *facet, term_id attr, unsigned flags, int64_t day)
{
    facet->attr = attr;
    facet->predecessor = 0;
    facet->flags = flags;
    facet->day = day;
    facet->observed_at = FACET_NEVER_OBSERVED;
    facet->account_count = facet->piece_count = 0;
    facet->accounts[0] = (struct account){0};
}

const struct evidence *facet_first_piece(const struct facet *facet, unsigned account)
{
    const struct evidence *piece = facet->pieces;
    while (piece->account != account)
        piece++;
    return piece;
}

static void scale_account(struct facet *facet, unsigned account, double factor)
{
    facet->accounts[account].strength = (float)(facet->accounts[account].strength * factor);
    for (struct evidence *piece = facet->pieces; piece < facet->pieces + facet->piece_count;
         piece++) {
        if (piece->account == account)
            piece->strength = (float)(piece->strength * factor);
    }
}

void facet_age(struct facet *facet, const struct rules *rules, int64_t today)
{
    if (today > facet->day && !(facet->flags & FACET_PINNED)) {
        double factor = compound(rules->beliefs.decay, today - facet->day);
        for (unsigned account = 0; account < facet->account_count; account++)
            scale_account(facet, account, factor);
    }
    facet->day = today;
}

static void cut_rivals(struct facet *facet, double most)
{
    for (unsigned account = 1; account < facet->account_count; account++) {
        if (facet->accounts[account].strength > most)
            scale_account(facet, account, most / facet->accounts[account].strength);
    }
}

void facet_remove_account(struct facet *facet, unsigned account)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < facet->piece_count; i++) {
        struct evidence piece = facet->pieces[i];
        if (piece.account == account)
            continue;
        piece.account = (uint8_t)(piece.account - (piece.account > account));
        facet->pieces[kept++] = piece;
    }
    facet->piece_count = kept;
    array_close_gap(facet->accounts, &facet->account_count, account, sizeof *facet->accounts);
}

// The value's account, or `account_count`.
static unsigned find_account(const struct facet *facet, term_id value)
{
    unsigned account = 0;
    while (account < facet->account_count && facet->accounts[account].value != value)
        account++;
    return account;
}

static unsigned weakest_rival(const struct facet *facet)
{
    unsigned weakest = 1;
    for (unsigned account = 2; account < facet->account_count; account++) {
        if (facet->accounts[account].strength < facet->accounts[weakest].strength)
            weakest = account;
    }
    return weakest;
}

static unsigned open_account(struct facet *facet, term_id value)
{
    if (facet->account_count == FACET_MAX_ACCOUNTS)
        facet_remove_account(facet, weakest_rival(facet));
    facet->accounts[facet->account_count] = (struct account){value};
    return facet->account_count++;
}

// Whether a new piece repeats one that is held: the same seeming type, source, value and day.
static bool repeats(const struct evidence *held, const struct evidence *piece,
                    const struct calendar *calendar)
{
    return held->guise == piece->guise && held->source == piece->source &&
           held->account == piece->account && !evidence_is_lapse(held->type) &&
           calendar_day(calendar, held->t) == calendar_day(calendar, piece->t);
}

static void unlist_oldest(struct facet *facet)
{
    unsigned oldest = 0;
    while (facet_first_piece(facet, facet->pieces[oldest].account) == &facet->pieces[oldest])
        oldest++;
    array_close_gap(facet->pieces, &facet->piece_count, oldest, sizeof *facet->pieces);
}

static void add_piece(struct facet *facet, const struct evidence *piece,
                      const struct calendar *calendar)
{
    for (struct evidence *held = facet->pieces; held < facet->pieces + facet->piece_count; held++) {
        if (repeats(held, piece, calendar)) {
            account_add(&facet->accounts[piece->account], piece->strength, held->strength);
            held->strength = fmaxf(piece->strength, held->strength);
            return;
        }
    }
    if (facet->piece_count == FACET_MAX_PIECES)
        unlist_oldest(facet);
    facet->pieces[facet->piece_count++] = *piece;
    account_add(&facet->accounts[piece->account], piece->strength, 0);
}

static void promote(struct facet *facet, unsigned account)
{
    struct account believed = facet->accounts[0];
    facet->accounts[0] = facet->accounts[account];
    facet->accounts[account] = believed;
    for (struct evidence *piece = facet->pieces; piece < facet->pieces + facet->piece_count;
         piece++) {
        if (piece->account == 0 || piece->account == account)
            piece->account = (uint8_t)(account - piece->account);
    }
}

static bool takes_over_at_once(const struct facet *facet, const struct evidence *piece,
                               const struct rules *rules)
{
    return piece->type == EVIDENCE_IMPLANT ||
           (piece->type == EVIDENCE_OBSERVATION && rules->beliefs.eyes_win &&
            piece->t >= facet->observed_at);
}

bool facet_weigh(struct facet *facet, term_id value, struct evidence piece,
                 const struct rules *rules)
{
    bool pinned = facet->flags & FACET_PINNED;
    if (pinned && piece.type != EVIDENCE_IMPLANT)
        return false;
    int64_t nights = pinned ? 0 : facet->day - calendar_day(&rules->calendar, piece.t);
    piece.strength =
        (float)fmin(piece.strength * compound(rules->beliefs.decay, nights), FACET_MAX_STRENGTH);
    term_id before = facet_value(facet);
    if (!before)
        facet->account_count = facet->piece_count = 0;

    bool at_once = takes_over_at_once(facet, &piece, rules);
    unsigned account = find_account(facet, value);
    if (account == FACET_MAX_ACCOUNTS && !at_once &&
        piece.strength <= facet->accounts[weakest_rival(facet)].strength)
        return false;
    if (account == facet->account_count)
        account = open_account(facet, value);
    piece.account = (uint8_t)account;
    add_piece(facet, &piece, &rules->calendar);
    if (piece.type == EVIDENCE_OBSERVATION)
        facet->observed_at = max_i64(facet->observed_at, piece.t);

    if (account > 0 &&
        (at_once || facet->accounts[account].strength > facet->accounts[0].strength)) {
        promote(facet, account);
        facet->predecessor = before;
        facet->flags &= ~(unsigned)FACET_SLIPPED;
    }
    if (at_once)
        cut_rivals(facet, piece.strength * rules->beliefs.rival_share);
    if (facet_value(facet) == value && piece.type != EVIDENCE_RETELLING)
        facet->flags &= ~(unsigned)FACET_MISTAKEN;
    return facet_value(facet) != before;
}

void facet_lapse(struct facet *facet, enum evidence_type type, term_id value,
                 const struct rules *rules)
{
    struct evidence piece = *facet_first_piece(facet, 0);
    piece.type = (uint8_t)type;
    piece.hops = 0;
    piece.strength = value ? (float)rules->evidence.error : 0;
    piece.origin =
        (struct origin){calendar_days_to_ticks(&rules->calendar, facet->day), 0, (uint8_t)type};
    if (facet_value(facet))
        facet->predecessor = facet_value(facet);
    facet->observed_at = FACET_NEVER_OBSERVED;
    facet->flags |= FACET_MISTAKEN | FACET_SLIPPED;

    facet_remove_account(facet, 0);
    if (!value)
        facet->account_count = facet->piece_count = 0;
    else if (find_account(facet, value) < facet->account_count)
        facet_remove_account(facet, find_account(facet, value));
    piece.account = (uint8_t)open_account(facet, value);
    add_piece(facet, &piece, &rules->calendar);
    promote(facet, piece.account);
    cut_rivals(facet, piece.strength); // or one would be stronger than what is believed
}

void facet_trim(struct facet *facet, const struct rules *rules)
{
    struct sieve sieve = {0};
    for (unsigned i = 0; i < facet->piece_count; i++)
        sieve.left[facet->pieces[i].account]++;
    unsigned kept = 0;
    for (unsigned i = 0; i < facet->piece_count; i++) {
        if (sieve_keeps(&sieve, facet->pieces[i].account, rules))
            facet->pieces[kept++] = facet->pieces[i];
    }
    facet->piece_count = kept;
}
