#include "store/mind/belief/packed_facet.h"

// All of a packed facet but its pieces, with numbers for its names.
struct summary {
    name_number attr, predecessor;
    unsigned flags, candidate_count, piece_count;
    int64_t day, observed_at;
    struct candidate_value candidates[FACET_MAX_CANDIDATES];
};

static uint8_t *put_candidate(uint8_t *at, struct candidate_value candidate, bool with_peak)
{
    at = float_put(varint_put(at, candidate.value), candidate.strength);
    return with_peak ? float_put(at, candidate.peak) : at;
}

// Returns where the pieces go.
static inline uint8_t *put_summary(uint8_t *packed, const struct summary *summary)
{
    bool has_peak = summary->candidates[0].peak != summary->candidates[0].strength;
    uint8_t *at = varint_put(packed + 1, summary->attr);
    *at++ = (uint8_t)((summary->flags & FACET_COMMON_FLAGS) | (has_peak ? PACKED_HAS_PEAK : 0U) |
                      (summary->predecessor ? PACKED_HAS_PREDECESSOR : 0U) |
                      (summary->candidate_count > 1 ? PACKED_HAS_RIVALS : 0U));
    *at++ = (uint8_t)summary->piece_count;
    at = put_candidate(at, summary->candidates[0], has_peak);
    at = varint_put(at, zigzag(summary->day) << 1 | ((summary->flags & FACET_SECRET) != 0));
    if (summary->predecessor)
        at = varint_put(at, summary->predecessor);
    if (summary->candidate_count > 1)
        *at++ = (uint8_t)summary->candidate_count;
    for (unsigned i = 1; i < summary->candidate_count; i++)
        at = put_candidate(at, summary->candidates[i], true);
    return at;
}

// When it was observed comes last, if it was, as that is mostly the time of the last piece.
static size_t finish(uint8_t *packed, uint8_t *at, int64_t observed_at, int64_t last_t)
{
    if (observed_at != FACET_NEVER_OBSERVED)
        at = varint_put(at, zigzag(observed_at - last_t));
    return record_finish(packed, at);
}

static inline int64_t take_observed_at(struct byte_reader *reader, int64_t last_t)
{
    return reader->at < reader->end ? reader_sum(reader, last_t, TICKS_MAX) : FACET_NEVER_OBSERVED;
}

static inline struct candidate_value take_candidate(struct byte_reader *reader, bool with_peak)
{
    struct candidate_value candidate = {reader_uint32(reader)};
    candidate.strength = reader_float(reader, FACET_MAX_STRENGTH);
    candidate.peak = with_peak ? reader_float(reader, FACET_MAX_STRENGTH) : candidate.strength;
    return candidate;
}

// All but `observed_at`. It leaves the reader at the pieces.
static inline void take_summary(struct byte_reader *reader, struct summary *summary)
{
    summary->attr = reader_uint32(reader);
    unsigned form = reader_byte(reader);
    summary->flags = form & FACET_COMMON_FLAGS;
    summary->piece_count = reader_byte(reader);
    summary->candidates[0] = take_candidate(reader, form & PACKED_HAS_PEAK);
    uint64_t day_and_secrecy = reader_varint(reader);
    reader_require(reader, day_and_secrecy >> 1 <= zigzag(TICKS_MAX));
    summary->day = unzigzag(day_and_secrecy >> 1);
    summary->flags |= day_and_secrecy & 1 ? FACET_SECRET : 0;
    summary->predecessor = form & PACKED_HAS_PREDECESSOR ? reader_uint32(reader) : 0;
    unsigned count = form & PACKED_HAS_RIVALS ? reader_byte(reader) : 1;
    summary->candidate_count = count > 0 && count <= FACET_MAX_CANDIDATES ? count : 1;
    reader_require(reader, summary->candidate_count == count);
    for (unsigned i = 1; i < summary->candidate_count; i++)
        summary->candidates[i] = take_candidate(reader, true);
}

static inline struct byte_reader reader_of(const uint8_t *packed)
{
    size_t rest = varint_take(&packed);
    return (struct byte_reader){packed, packed + rest, .trusted = true};
}

__attribute__((flatten)) static void unpack(const uint8_t *packed, struct summary *summary,
                                            struct evidence pieces[FACET_MAX_PIECES])
{
    struct byte_reader reader = reader_of(packed);
    take_summary(&reader, summary);
    int64_t t = 0;
    for (unsigned i = 0, count = summary->piece_count; i < count; i++) {
        evidence_unpack(&reader, &pieces[i], t);
        t = pieces[i].t;
    }
    summary->observed_at = take_observed_at(&reader, t);
}

size_t packed_facet_write(struct facet_names names, struct terms *terms, const struct facet *facet,
                          uint8_t packed[PACKED_FACET_MAX])
{
    struct summary summary = {.flags = facet->flags,
                              .candidate_count = facet->candidate_count,
                              .piece_count = facet->piece_count,
                              .day = facet->day};
    summary.attr = name_table_use(names.values, terms, facet->attr);
    summary.predecessor = name_table_use(names.values, terms, facet->predecessor);
    for (unsigned i = 0; i < facet->candidate_count; i++) {
        summary.candidates[i] = facet->candidates[i];
        summary.candidates[i].value =
            name_table_use(names.values, terms, facet->candidates[i].value);
    }
    uint8_t *at = put_summary(packed, &summary);
    int64_t t = 0;
    for (unsigned i = 0; i < facet->piece_count; i++) {
        struct evidence piece = evidence_numbered(facet->pieces[i], names.ids, terms);
        at = evidence_pack(at, &piece, t);
        t = piece.t;
    }
    return finish(packed, at, facet->observed_at, t);
}

void packed_facet_read(struct facet_names names, const uint8_t *packed, struct facet *facet)
{
    struct summary summary;
    unpack(packed, &summary, facet->pieces);
    facet_init(facet, name_table_term(names.values, summary.attr), summary.flags, summary.day);
    facet->observed_at = summary.observed_at;
    facet->predecessor = name_table_term(names.values, summary.predecessor);
    facet->candidate_count = summary.candidate_count;
    for (unsigned i = 0; i < summary.candidate_count; i++) {
        facet->candidates[i] = summary.candidates[i];
        facet->candidates[i].value = name_table_term(names.values, summary.candidates[i].value);
    }
    facet->piece_count = summary.piece_count;
    for (unsigned i = 0; i < summary.piece_count; i++)
        evidence_look_up(&facet->pieces[i], names.ids);
}

__attribute__((flatten)) struct evidence packed_facet_first_piece(struct facet_names names,
                                                                  const uint8_t *packed)
{
    struct byte_reader reader = reader_of(packed);
    struct summary summary;
    take_summary(&reader, &summary);
    struct evidence piece = {0};
    do
        evidence_unpack(&reader, &piece, piece.t);
    while (piece.candidate != 0);
    evidence_look_up(&piece, names.ids);
    return piece;
}

void packed_facet_release(struct facet_names names, struct terms *terms, const uint8_t *packed)
{
    struct summary summary;
    struct evidence pieces[FACET_MAX_PIECES];
    unpack(packed, &summary, pieces);
    name_table_unuse(names.values, terms, summary.attr);
    name_table_unuse(names.values, terms, summary.predecessor);
    for (unsigned i = 0; i < summary.candidate_count; i++)
        name_table_unuse(names.values, terms, summary.candidates[i].value);
    for (unsigned i = 0; i < summary.piece_count; i++)
        evidence_unuse(&pieces[i], names.ids, terms);
}

size_t packed_facet_trim(struct facet_names names, struct terms *terms, const uint8_t *packed,
                         const struct rules *rules, int64_t least_t,
                         uint8_t trimmed[PACKED_FACET_MAX])
{
    struct summary summary;
    struct evidence pieces[FACET_MAX_PIECES];
    unpack(packed, &summary, pieces);
    struct evidence_filter filter = {0};
    for (unsigned i = 0; i < summary.piece_count; i++)
        filter.left[pieces[i].candidate]++;
    unsigned kept = 0;
    for (unsigned i = 0; i < summary.piece_count; i++) {
        bool is_first = !filter.begun[pieces[i].candidate];
        if (evidence_filter_keeps(&filter, pieces[i].candidate, rules) &&
            (is_first || pieces[i].candidate > 0 || pieces[i].t >= least_t))
            pieces[kept++] = pieces[i];
        else
            evidence_unuse(&pieces[i], names.ids, terms);
    }
    if (kept == summary.piece_count)
        return 0;
    summary.piece_count = kept;
    uint8_t *at = put_summary(trimmed, &summary);
    int64_t t = 0;
    for (unsigned i = 0; i < kept; t = pieces[i++].t)
        at = evidence_pack(at, &pieces[i], t);
    return finish(trimmed, at, summary.observed_at, t);
}

__attribute__((flatten)) size_t packed_facet_confirm(struct facet_names names, struct world *world,
                                                     const struct rules *rules,
                                                     const uint8_t *packed,
                                                     const struct evidence *piece,
                                                     uint8_t confirmed[PACKED_FACET_MAX])
{
    struct byte_reader reader = reader_of(packed);
    struct summary summary;
    take_summary(&reader, &summary);
    int64_t midnight = world->today * rules->calendar.day_length;
    if (summary.candidate_count != 1 || (summary.flags & FACET_PINNED) ||
        summary.day > world->today || summary.piece_count == FACET_MAX_PIECES ||
        piece->strength > FACET_MAX_STRENGTH || piece->t < midnight ||
        piece->type == EVIDENCE_IMPLANT)
        return 0;

    const uint8_t *pieces = reader.at;
    bool is_repeat = false;
    int64_t t = 0;
    for (unsigned i = 0; i < summary.piece_count; i++) {
        struct evidence held;
        evidence_unpack(&reader, &held, t);
        t = held.t;
        if (held.aged && summary.day < world->today)
            return 0;
        if (t < midnight || held.recalled_type != piece->recalled_type ||
            evidence_is_lapse(held.type) ||
            name_table_term(names.ids, held.source) != piece->source)
            continue;
        if (held.strength < piece->strength)
            return 0;
        is_repeat = true;
    }
    size_t pieces_size = (size_t)(reader.at - pieces);
    int64_t observed_at = take_observed_at(&reader, t);

    struct candidate_value *believed = summary.candidates;
    believed->strength =
        (float)(believed->strength * compound(rules->beliefs.decay, world->today - summary.day));
    candidate_add(believed, is_repeat ? 0 : piece->strength, 0);
    summary.day = world->today;
    summary.piece_count += !is_repeat;
    if (piece->type == EVIDENCE_OBSERVATION)
        observed_at = max_i64(observed_at, piece->t);
    if (piece->type != EVIDENCE_RETELLING)
        summary.flags &= ~(unsigned)FACET_MISTAKEN;

    uint8_t *at = mempcpy(put_summary(confirmed, &summary), pieces, pieces_size);
    if (is_repeat)
        return finish(confirmed, at, observed_at, t);
    struct evidence added = evidence_numbered(*piece, names.ids, &world->terms);
    return finish(confirmed, evidence_pack(at, &added, t), observed_at, added.t);
}

static bool adopt_summary(struct facet_names names, name_number someone,
                          const struct summary *summary)
{
    bool is_culprit = names.values == names.ids;
    name_number refused = is_culprit && someone ? someone : UINT32_MAX;
    bool may_be_forgotten =
        summary->candidate_count == 1 && !is_culprit && !(summary->flags & FACET_PINNED);
    bool sound = is_culprit == !summary->attr && name_table_adopt(names.values, summary->attr) &&
                 summary->predecessor != refused &&
                 name_table_adopt(names.values, summary->predecessor);
    for (unsigned i = 0; i < summary->candidate_count; i++) {
        name_number value = summary->candidates[i].value;
        sound &= (value || may_be_forgotten) && value != refused &&
                 name_table_adopt(names.values, value);
    }
    return sound;
}

__attribute__((flatten)) void packed_facet_adopt(struct facet_names names, name_number someone,
                                                 struct byte_reader *reader)
{
    struct byte_reader facet = reader_record(reader);
    struct summary summary;
    take_summary(&facet, &summary);
    reader_require(&facet, adopt_summary(names, someone, &summary));
    unsigned supported = 0;
    int64_t t = 0;
    for (unsigned i = 0; i < summary.piece_count; i++) {
        struct evidence piece;
        const uint8_t *start = facet.at;
        evidence_unpack(&facet, &piece, t);
        reader_require(&facet, evidence_adopt(&piece, names.ids, someone) &&
                                   facet.at - start <= PACKED_PIECE_MAX);
        supported |= 1U << piece.candidate;
        t = piece.t;
    }
    take_observed_at(&facet, t);
    reader_require(reader, !facet.failed && facet.at == facet.end &&
                               supported + 1 == 1U << summary.candidate_count);
}
