#include "store/rules/rule_table.h"
#include "store/base/number.h"

#define RULE(field, reader, fallback, least, most)                                                 \
#field, reader, offsetof(struct rules, field), #fallback, least, most
#define INTEGER(field, ...) RULE(field, rule_read_integer, __VA_ARGS__)
#define NUMBER(field, ...) RULE(field, rule_read_number, __VA_ARGS__)
#define FRACTION(field, fallback) RULE(field, rule_read_millionths, fallback, 0, 1)
#define SHARE(field, fallback) NUMBER(field, fallback, 0, 1)
#define FACTOR(field, fallback) NUMBER(field, fallback, 0, 1e6)
#define FLAG(field, fallback) #field, rule_read_flag, offsetof(struct rules, field), #fallback, 0, 0

const struct rule rule_table[] = {
    {INTEGER(seed, 0, -0x1p53, 0x1p53), "Seeds the world's dice.", .fixed = true},
    {INTEGER(max_jump_days, 30, 1, 1e9),
     "How far ahead of the clock a `t` or `end` may be, and how long a task stack stays open."},
    {INTEGER(max_skip_days, 3660, 1, 1e9),
     "How far `advance` may go without `force`, if that is more than `max_jump_days`."},

    {INTEGER(calendar.day_length, 86400, 1, 1e14), "Ticks in a day.", .fixed = true},
    {"calendar.weekdays", rule_read_weekdays,
     .default_json = "[\"Monday\", \"Tuesday\", \"Wednesday\", \"Thursday\", \"Friday\", "
                     "\"Saturday\", \"Sunday\"]",
     .meaning = "The days of a week, up to 32. A calendar week starts on the first.",
     .fixed = true},
    {RULE(calendar.first_weekday, rule_read_first_weekday, 0, 0, CALENDAR_MAX_WEEKDAYS - 1),
     "The weekday of `t = 0`: its name, or its place counted from 0.", .fixed = true},
    {"calendar.parts", rule_read_parts,
     .default_json = "{\"morning\": [5, 12], \"afternoon\": [12, 18], \"evening\": [18, 22], "
                     "\"night\": [22, 5]}",
     .meaning = "Up to 12 parts of the day, each `[from, to]` in hours. Parts that cover the "
                "whole day replace the defaults; fewer are added to them.",
     .fixed = true, .open = true},
    {"calendar.months", rule_read_months,
     .default_json = "[\"January\", \"February\", \"March\", \"April\", \"May\", \"June\", "
                     "\"July\", \"August\", \"September\", \"October\", \"November\", "
                     "\"December\"]",
     .meaning = "The months of a year, up to 32."},
    {"calendar.month_days", rule_read_month_days,
     .default_json = "[31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]",
     .meaning = "The days in each month. A shorter list repeats, so one number does for all."},
    {"calendar.first_month", rule_read_first_month, .default_json = "\"\"",
     .meaning = "The month that starts at `t = 0`, in the year 1. If empty, the first."},
    {"calendar.seasons", rule_read_seasons,
     .default_json = "[\"spring\", \"summer\", \"autumn\", \"winter\"]",
     .meaning = "Up to 8 seasons, which share the months equally."},
    {"calendar.seasons_from", rule_read_seasons_from, .default_json = "\"\"",
     .meaning = "The month in which the first season starts. If empty, March if there is one, "
                "and otherwise the first."},
    {"epoch", rule_read_epoch, .default_json = "\"\"",
     .meaning = "The date of `t = 0`, such as \"2012-11-05\". With it, twelve months have "
                "their real lengths and years their real numbers. `hearsay import` sets it."},

    {FRACTION(episodes.importance, 0.3), "The importance of a deed that gives none."},
    {NUMBER(episodes.continue_minutes, 1, 0, 1440),
     "The longest gap across which a parent continues or a repeat is counted."},

    {"forgetting.mode", rule_read_forgetting_mode, .default_json = "\"gradual\"",
     .meaning = "`gradual` forgets by importance and age. `paper` drops the bottom level of each "
                "day's episodes on its night, and nothing else."},
    {FRACTION(forgetting.threshold, 0.08),
     "An episode goes when its retention falls below this. 0 turns gradual forgetting off."},
    {FRACTION(forgetting.landmark, 0.9), "A top-level episode this important is kept for good."},

    {INTEGER(attention.per_look, 1, 0, OBJECTS_MAX), "How many objects one `see` lets through."},
    {RULE(attention.salience, rule_read_millionths, 0.3, 0, 1000),
     "The salience of an object that was given none."},
    {RULE(attention.threshold, rule_read_millionths, 0.1, 0, 2000),
     "The least saliency that draws the eye. What is looked for needs none."},
    {NUMBER(attention.minutes, 5, 0, 1440), "How long an item stays in a short-term field."},

    {FLAG(timing.chronobags, true), "If false, no more activities go into chronobags."},
    {"timing.day_bags", rule_read_day_bags, .default_json = "\"all\"",
     .meaning = "`uncommon` leaves commonplace activities out of day bags."},
    {INTEGER(timing.day.kept, 14, 1, TIMING_MAX_BAGS), "How many day bags are kept."},
    {SHARE(timing.day.factor, 0.95), "What a night leaves of each weight in a day bag."},
    {SHARE(timing.day.threshold, 0.32), "A link that is then weaker than this goes."},
    {INTEGER(timing.pair.kept, 14, 1, TIMING_MAX_BAGS), "How many bags of two days are kept."},
    {SHARE(timing.pair.factor, 0.95), "As for a day bag."},
    {SHARE(timing.pair.threshold, 0.32), "As for a day bag."},
    {INTEGER(timing.week.kept, 8, 1, TIMING_MAX_BAGS), "How many week bags are kept."},
    {SHARE(timing.week.factor, 0.95), "As for a day bag, up to the week's last night."},
    {SHARE(timing.week.closed_factor, 0.99), "The same, after that night."},
    {SHARE(timing.week.threshold, 0.32), "As for a day bag."},
    {SHARE(timing.usual.factor, 0.95), "What a night leaves of each count in `usual`."},
    {FACTOR(timing.usual.threshold, 0.32), "A count that is then lower than this goes."},
    {NUMBER(timing.slope, 0.75, 0.01, 10), "The slope of the sigmoid that weights follow."},
    {NUMBER(timing.gain, 0.5, 0.01, 10), "What one storing adds to a link, before the sigmoid."},
    {NUMBER(timing.importance_gain, 3, 0, 100), "What it adds for importance above the next rule."},
    {SHARE(timing.plain_importance, 0.3), "The importance that adds nothing."},
    {NUMBER(timing.commonplace_scale, 5, 0.001, 1e6),
     "A task's `commonplace` is 1 - exp(-count / this)."},
    {SHARE(timing.commonplace, 0.5), "From this on, an activity is commonplace."},
    {FLAG(timing.learn, false), "Each NPC learns its own times of day, for 19 kB more."},
    {NUMBER(timing.rate, 0.3, 0, 10), "The learning rate, for a step each quarter hour."},
    {NUMBER(timing.clock_budget, 2, 0, 24), "How much one concept can learn of the clock."},
    {NUMBER(timing.context_budget, 1.7, 0, 19), "How much it can learn of contexts."},
    {"timing.during", rule_read_tasks, offsetof(struct rules, timing.during), "[]", 19, 19,
     "Tasks that are a context while they last. With none here or in `timing.after`, each NPC "
     "takes its top-level tasks for both."},
    {"timing.after", rule_read_tasks, offsetof(struct rules, timing.after), "[]", 19, 19,
     "Tasks that are a context for a while after they end."},
    {NUMBER(timing.after_hours, 1, 0, 24), "How long that while is."},

    {FACTOR(beliefs.fallibility, 1), "Scales the chance of every memory error. 0 turns them off."},
    {FACTOR(beliefs.lying, 1), "Scales the chance of a lie in conversation. 0 turns new ones off."},
    {FLAG(beliefs.eyes_win, true),
     "An observation takes over at once. If false, it must outweigh the belief like any evidence."},
    {SHARE(beliefs.rival_share, 0.5),
     "What takes over at once cuts each rival to this share of its own strength, at most."},
    {SHARE(beliefs.decay, 0.95), "What a night leaves of the strength of evidence."},
    {FACTOR(beliefs.notice_chance, 0.75), "The chance of noticing an attribute, at salience 1."},
    {FACTOR(beliefs.volatility, 0.1), "The volatility of an attribute that gives none."},
    {NUMBER(beliefs.peak_divisor, 20, 1, 1e6),
     "A belief resists errors at least as well as its peak strength over this."},
    {SHARE(beliefs.mutation, 0.2), "The share of memory errors that are mutations."},
    {SHARE(beliefs.transference, 0.1), "The share that are transferences. The rest forget."},
    {SHARE(beliefs.confabulation, 0.005), "The nightly chance of inventing a forgotten attribute."},
    {INTEGER(beliefs.whereabouts_days, 14, 0, 1e6), "How long whereabouts last at most."},
    {NUMBER(beliefs.change_hours, 12, 0.001, 1e9),
     "After so long, an NPC thinks it as likely as not that an attribute has changed."},
    {"attributes", rule_read_attributes,
     .default_json = "{\"whereabouts\": {\"volatility\": 0.5}, "
                     "\"dead\": {\"salience\": 3, \"volatility\": 0}, "
                     "\"identity\": {\"salience\": 3, \"volatility\": 0, \"lasting\": true}, "
                     "\"birthplace\": {\"lasting\": true}, \"eyes\": {\"lasting\": true}, "
                     "\"race\": {\"lasting\": true}, \"sex\": {\"lasting\": true}, "
                     "\"species\": {\"lasting\": true}, \"job\": {\"boast\": true}, "
                     "\"occupation\": {\"boast\": true}, \"rank\": {\"boast\": true}, "
                     "\"wealth\": {\"boast\": true}}",
     .meaning = "By name, an attribute's `salience` (1), `volatility`, `visible` (true), `lasting` "
                "(false) if it cannot change, `boast` (false) if people lie about their own, and "
                "`mutates_to`: for each value, a map from others to their weights.",
     .open = true},

    {FACTOR(evidence.reflection, 1000), "The strength of what an NPC knows of itself."},
    {NUMBER(evidence.observation, 20, 0.001, 1e6),
     "The strength of an observation, and of a belief that is told with conviction 1."},
    {FACTOR(evidence.implant, 20), "The strength of an implant that gives none."},
    {FACTOR(evidence.statement, 5), "The strength of hearsay, before trust and conviction."},
    {FACTOR(evidence.error, 3), "The strength of a mutation, transference or confabulation."},
    {FACTOR(evidence.retelling, 2), "What saying a thing adds to the teller's own belief."},
    {NUMBER(evidence.trust_base, 3, 1, 1e3), "Trust is this to the power of regard."},
    {NUMBER(evidence.distrust, -0.2, -1, 1), "A speaker whose regard is below this is distrusted."},
    {FACTOR(evidence.own_word, 15),
     "The least strength of somebody's word that they have changed."},
    {SHARE(evidence.one_voice, 0.4),
     "The most that one voice counts against the sight of a grave deed, as a share of that."},
    {FACTOR(evidence.least_conviction, 0.25), "The conviction of the weakest belief."},
    {FACTOR(evidence.most_conviction, 1.5), "The conviction of the strongest."},

    {"salience.kinds", rule_read_kinds,
     .default_json = "{\"acquaintance\": 0.5, \"neighbour\": 1.25, \"neighbor\": 1.25, "
                     "\"coworker\": 1.5, \"friend\": 2, \"enemy\": 2, \"family\": 2, "
                     "\"partner\": 5}",
     .meaning = "What each kind of relation adds to a subject's salience. Others add nothing.",
     .open = true},
    {FACTOR(salience.affinity, 2), "The weight of liking or disliking the subject."},
    {FACTOR(salience.romance, 3), "The weight of romance."},
    {FACTOR(salience.prestige, 2), "The weight of the subject's prestige."},
    {FACTOR(salience.own_place, 2), "What being the NPC's own `home` or `workplace` adds."},

    {INTEGER(conversation.least_topics, 2, 0, CONVERSATION_MAX_TOPICS), "The fewest topics."},
    {NUMBER(conversation.topics_factor, 2, 0, CONVERSATION_MAX_TOPICS / 4.0),
     "Topics for each unit of the speakers' extroversion and liking."},
    {SHARE(conversation.extroversion, 0.5), "The extroversion of an NPC that was given none."},
    {INTEGER(conversation.attributes, 3, 1, CONVERSATION_MAX_REMARKS),
     "The most attributes that a speaker gives on a topic."},
    {INTEGER(conversation.news_days, 3, 0, 1e6), "How long a changed belief is news."},
    {FACTOR(conversation.news_factor, 2), "Multiplies the score of a subject that is news."},
    {INTEGER(conversation.repeat_days, 3, 0, 1e6), "How long a pair remember covering a subject."},
    {SHARE(conversation.repeat_factor, 0.2), "Multiplies the score of such a subject."},
    {SHARE(conversation.lie_chance, 0.002), "The chance that a speaker lies on a topic."},
    {SHARE(conversation.spite, 0.18), "What the deepest dislike of the hearer adds to that."},
    {SHARE(conversation.vanity, 0.03), "The chance of lying about one's own `boast` attribute."},
    {SHARE(conversation.denial, 0.5), "The chance of denying a grave misdeed to one who knows."},
    {SHARE(conversation.shielding, 0.3), "The same for a misdeed of the closest friend."},
    {SHARE(conversation.slander, 0.1), "The chance of blaming a misdeed on the worst enemy."},
    {FRACTION(conversation.asked, 0.4), "The importance of being asked about somebody."},
    {FACTOR(conversation.strangers, 0.5),
     "In `mingle`, the pull of all strangers together, where the closest tie pulls with 1."},
    {SHARE(conversation.eavesdropping, 0.05), "The chance that one of `nearby` overhears a topic."},

    {FRACTION(rumours.importance, 0.4), "The least importance at which a deed is volunteered."},
    {SHARE(rumours.interest, 0.8), "What a night leaves of the urge to tell a deed."},
    {INTEGER(rumours.per_conversation, 5, 0, CONVERSATION_MAX_REMARKS),
     "The most deeds that a speaker tells in a conversation."},
    {FRACTION(rumours.secret_affinity, 0.7), "The least regard at which a secret is told."},
    {FRACTION(rumours.fading, 0.8), "The share of a deed's importance that reaches its hearer."},
    {SHARE(rumours.transference, 0.01), "Scales the nightly chance of blaming a look-alike."},
    {SHARE(rumours.loyalty, 0.9), "The chance of holding back a misdeed of somebody close."},

    {FRACTION(speech.importance, 0.3), "The importance of a line that gives none."},
    {FRACTION(speech.note_importance, 0.5), "The same for a note."},
    {NUMBER(speech.novelty, 2, 0, 10),
     "A line fades as if its importance were multiplied by 1 + this * (its new words)^2."},

    {FACTOR(opinion.hearsay, 0.5), "Multiplies the weight of a deed that was only heard of."},
    {FACTOR(opinion.target, 2), "Multiplies the weight of a deed done to the NPC itself."},
    {SHARE(opinion.residue, 0.5), "The share of a forgotten deed's weight that stays."},
    {SHARE(opinion.residue_decay, 0.99), "What a night leaves of that residue."},
    {FRACTION(opinion.grave, 0.25), "A misdeed is small if its valence times importance is less."},
    {FRACTION(opinion.great, 0.6), "The same for a good deed."},
    {FACTOR(opinion.small_deeds, 0.4),
     "The most that all small good deeds weigh together, and likewise all small misdeeds."},
    {"opinion.ties", rule_read_ties, .min = -1, .max = 1,
     .default_json = "{\"partner\": 1, \"spouse\": 1, \"husband\": 1, \"wife\": 1, \"lover\": 1, "
                     "\"family\": 1, \"parent\": 1, \"mother\": 1, \"father\": 1, \"child\": 1, "
                     "\"son\": 1, \"daughter\": 1, \"sibling\": 0.8, \"brother\": 0.8, "
                     "\"sister\": 0.8, \"friend\": 0.5, \"coworker\": 0.15, \"neighbour\": 0.15, "
                     "\"neighbor\": 0.15, \"rival\": -0.4, \"enemy\": -0.8}",
     .meaning = "How close each kind of relation is. Others count as 0.", .open = true},
    {SHARE(opinion.accomplice, 0.75), "The share of a deed's weight for each of those `with` it."},
    {SHARE(opinion.amends, 0.8), "The share of a misdeed's weight that amends cancel."},
    {FACTOR(opinion.sway, 1), "Regard is affinity, plus this times the opinion's score."},
    {SHARE(opinion.lie, 0.5), "How bad a caught lie is, as a valence. 0 turns catching off."},
    {SHARE(opinion.slip, 0.25), "The share of that for a speaker who may have meant well."},

    {"phrases", rule_read_phrases, .default_json = "{}",
     .meaning = "How answers are worded: `tasks`, `objects`, `parts`, `weekdays`, `months`, "
                "`seasons`, `attributes`, "
                "and the joining `words`, whose defaults `configure` shows. See "
                "words.md.",
     .open = true},

    {INTEGER(limits.episodes, 20000, 1, 1e6), "Episodes in one mind. The weakest make room."},
    {INTEGER(limits.lines, 20000, 1, 1e6), "Lines and notes in one mind. The weakest make room."},
    {INTEGER(limits.pinned, 1000, 0, 1e5), "Pinned episodes, lines and facets in one mind."},
    {INTEGER(limits.sightings, 2048, 1, 1e5), "Sightings in one mind, and pairs of an object and a "
                                              "task that it has served. The faintest make room."},
    {INTEGER(limits.storings, 32768, 1, 1e6),
     "Storings behind one mind's chronobags. The oldest leave the bags, and stay in `usual`."},
    {INTEGER(limits.activities, 4096, 1, 1e5), "Different activities among those."},
    {INTEGER(limits.habits, 4096, 1, 1e5),
     "Links in `usual` from before the oldest bag. The weakest make room."},
    {INTEGER(limits.routines, 36, 0, 1024),
     "Long habits that one NPC keeps after their deeds have faded, with a third as many again on "
     "trial. The weakest make room."},
    {INTEGER(limits.levels, 64, 0, 1024), "Names in `states` or `goals`."},
    {INTEGER(limits.facets, 20000, 1, 1e6),
     "Facets in one mind, forgotten ones included. The weakest make room."},
    {INTEGER(limits.evidence, 5, 2, FACET_MAX_LISTED),
     "Pieces of evidence that a value lists: its first and its latest."},
    {INTEGER(limits.relations, 10000, 0, 1e5), "Relations of one NPC."},
    {INTEGER(limits.residues, 4096, 1, 1e5),
     "People of whom one NPC keeps a residue of opinion. The faintest makes room."},
    {INTEGER(limits.lies, 256, 0, 4096), "Its latest lies that an NPC remembers."},
    {INTEGER(limits.told, 256, 1, 4096),
     "The latest hearers of one deed that an NPC remembers having told."},
    {INTEGER(limits.shared_deeds, 1024, 0, 4096),
     "An NPC's notes of who has seen or been told its secrets and misdeeds, or been lied to about "
     "a deed."},
    {INTEGER(limits.audience, 32, 0, 1024),
     "With more witnesses than this, nobody notes who else saw a deed."},
    {INTEGER(limits.groups, 64, 0, 1024), "Groups that one entity is in."},
    {INTEGER(limits.members, 65536, 1, 262144), "Members of one group."},
    {INTEGER(limits.notices, 64, 0, 1024), "Announcements that stand for one group's newcomers."},
    {INTEGER(limits.saves, 256, 0, 4096), "Saves of one world."},
    {INTEGER(limits.held_objects, 128, 0, OBJECTS_MAX),
     "Objects that a parent keeps, with its children's."},
    {INTEGER(limits.attributes, 1024, 1, 4096),
     "An entity's attribute values, and the names in `affords` or `unset`."},
    {INTEGER(limits.name_bytes, 1024, 32, NAME_MAX_BYTES), "Bytes in an id or a name."},
    {INTEGER(limits.text_bytes, 4096, 0, 1048576), "Bytes in `text` or an attribute's value."},
    {INTEGER(limits.data_bytes, 4096, 0, 1048576), "Bytes in `data`."},
    {INTEGER(limits.nesting, 16, 1, 24), "Levels of lists and maps in one argument."},
    {INTEGER(limits.path_levels, 8, 1, TASK_MAX_LEVELS), "Levels in a task path."},
    {INTEGER(limits.objects, 32, 0, OBJECTS_MAX), "Items in `objects`."},
    {INTEGER(limits.with, 32, 0, 1024), "Items in `with`."},
    {INTEGER(limits.witnesses, 1024, 0, 8192),
     "Items in `witnesses`, `nearby`, `overheard_by` or `npcs`."},

    // Last, as each starts from all of the others.
    {"archetypes", rule_read_archetypes, .default_json = "{}",
     .meaning = "By name, the rules in which some NPCs differ, such as `{drunk: {beliefs: "
                "{fallibility: 3}}}`.",
     .open = true},
};

const size_t rule_count = COUNT_OF(rule_table);
